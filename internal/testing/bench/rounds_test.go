package bench_test

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// rounds follow one that only warms up.
const rounds = 5

// compare lets two contenders take turns, and prints the ratio of what they measure. Who begins alternates.
func compare(what, unit string, ours, theirs func() float64) {
	var s series
	for round := range 1 + rounds {
		if round%2 == 0 {
			s.add(ours(), theirs())
		} else {
			first := theirs()
			s.add(ours(), first)
		}
	}
	s.print(what, unit)
}

type series struct{ ours, theirs, ratios []float64 }

func (s *series) add(ours, theirs float64) {
	s.ours, s.theirs, s.ratios = append(s.ours, ours), append(s.theirs, theirs), append(s.ratios, ours/theirs)
}

func (s *series) print(what, unit string) {
	ratios := s.ratios[1:]
	fmt.Printf("%-46s %6.2f  (%.2f to %.2f)  %.5g against %.5g %s\n", strings.TrimPrefix(what, "Benchmark"),
		median(ratios), slices.Min(ratios), slices.Max(ratios), median(s.ours[1:]), median(s.theirs[1:]), unit)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// milliseconds is the median time of as many runs as fit into a glance, and at least one.
func milliseconds(work func()) float64 {
	var times []float64
	for start := time.Now(); len(times) == 0 || time.Since(start) < chosen().glance; {
		times = append(times, timed(work).Seconds()*1000)
	}
	return median(times)
}
