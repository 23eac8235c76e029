package projections_test

import (
	"testing"
	"time"

	"domicile/projections"
)

func TestAPageThatIsBehindNamesTheLastSecondThatItCoversInFull(t *testing.T) {
	noon := time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		behind     bool
		upTo, want time.Duration
	}{
		{false, 300 * time.Millisecond, 300 * time.Millisecond},
		{true, 0, -time.Second},
		{true, time.Second - 2*time.Microsecond, -time.Second},
		{true, time.Second - time.Microsecond, 0},
	} {
		var f projections.Freshness
		f.UpTo, f.Behind = noon.Add(c.upTo), c.behind
		if got := f.Shown().Sub(noon); got != c.want {
			t.Errorf("up to noon + %v, behind %t: shows noon + %v, want %v", c.upTo, c.behind, got, c.want)
		}
	}
}
