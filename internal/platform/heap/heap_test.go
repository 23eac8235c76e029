package heap

import "testing"

func TestTheLimitGivesWayToMemoryInUse(t *testing.T) {
	for live, want := range map[uint64]int64{0: budget, 300e6: budget, 1000e6: 1300e6} {
		if got := limitFor(live); got != want {
			t.Errorf("with %d in use the limit is %d, want %d", live, got, want)
		}
	}
}
