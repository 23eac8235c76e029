// Package heap keeps the garbage of large work from doubling the program's memory, and that of small work from costing much time.
package heap

import (
	"context"
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// budget leaves room below 500 MB for the program's own code, which the runtime does not count.
const budget = 420_000_000

// slack is garbage that may gather beyond what the collector allows by itself, which is as much as is in use.
// A busy server has only a few megabytes in use, and would spend a quarter of its time collecting.
const slack = 32_000_000

// Bound has the collector keep the program within the budget until ctx ends, unless GOMEMLIMIT sets another limit.
// Where the memory in use needs more, the limit gives way, since a fixed one would have the collector run all the time.
func Bound(ctx context.Context) {
	if debug.SetMemoryLimit(-1) != math.MaxInt64 {
		return
	}
	// The collector counts this as in use. It is never touched, so it takes no real memory.
	ballast := make([]byte, slack)
	defer runtime.KeepAlive(ballast)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for tick := time.Tick(250 * time.Millisecond); ; {
		metrics.Read(live)
		debug.SetMemoryLimit(slack + limitFor(max(live[0].Value.Uint64(), slack)-slack))
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
	}
}

func limitFor(live uint64) int64 { return max(budget, int64(float64(live)*1.3)) }
