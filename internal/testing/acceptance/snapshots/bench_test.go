package snapshots_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"domicile/internal/testing/apptest"
)

// BenchmarkLoad compares a stream of 10,000 events with one of 10, once the snapshotter has caught up.
// The ratio should be at most 2. The two take turns and medians count, so a busy machine slows both alike.
//
// Nine is the most events that follow a snapshot then. No snapshot makes a mover's state smaller,
// so they get no target, and a shorter stream: each move checks the whole timeline.
func BenchmarkLoad(b *testing.B) {
	for _, k := range []struct {
		kind
		events int
	}{{accounts, 10_000}, {people, 10_000}, {movers, 500}} {
		for _, after := range []int{0, 9} {
			b.Run(fmt.Sprintf("%s/%d_after_the_snapshot", k.name, after), func(b *testing.B) {
				a := apptest.Open(b)
				ids := [2]uuid.UUID{uuid.New(), uuid.New()}
				k.extend(b, a, ids[0], 10)
				k.extend(b, a, ids[1], k.events-after)
				_, err := a.Pool.Exec(b.Context(), `ANALYZE`)
				apptest.Must(b, err)
				a.CatchUp()
				if after > 0 {
					k.extend(b, a, ids[1], k.events)
				}

				var micros [2][]float64
				for b.Loop() {
					for i, id := range ids {
						start := time.Now()
						k.load(b, a, id)
						micros[i] = append(micros[i], time.Since(start).Seconds()*1e6)
					}
				}
				short, long := median(micros[0]), median(micros[1])
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(short, "µs/short")
				b.ReportMetric(long, "µs/long")
				b.ReportMetric(long/short, "ratio")
			})
		}
	}
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
