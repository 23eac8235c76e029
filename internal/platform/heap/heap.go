// Package heap keeps the garbage of large work from doubling the program's memory.
package heap

import (
	"context"
	"math"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// budget leaves room below 500 MB for the program's own code, which the runtime does not count.
const budget = 420_000_000

// Bound has the collector keep the program within the budget until ctx ends, unless GOMEMLIMIT sets another limit.
// Where the memory in use needs more, the limit gives way, since a fixed one would have the collector run all the time.
func Bound(ctx context.Context) {
	if debug.SetMemoryLimit(-1) != math.MaxInt64 {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for tick := time.Tick(250 * time.Millisecond); ; {
		metrics.Read(live)
		debug.SetMemoryLimit(limitFor(live[0].Value.Uint64()))
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
	}
}

func limitFor(live uint64) int64 { return max(budget, int64(float64(live)*1.3)) }
