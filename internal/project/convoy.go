package project

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// convoyLimit is how long one report may hold up the others. Its step has more time when it is taken again alone.
const convoyLimit = 2 * time.Second

// round takes every report one step nearer to a goal or the end of the log, and says whether another round would take any further.
// The reports at one position go as a convoy, for which each person is folded once. One that is behind them joins them when it gets there.
func (w *Worker) round(ctx context.Context, reports []subscription, goal int64) (more bool, failed []subscription) {
	at, head, err := w.positions(ctx, reports...)
	if err != nil {
		return false, reports
	}
	head = min(head, goal)
	stops := slices.Compact(slices.Sorted(slices.Values(append(slices.Collect(maps.Values(at)), head))))
	for i, stop := range stops[:slices.Index(stops, head)] {
		var (
			s      = stretchOf(stop, stops[i+1], stepEvents)
			convoy = slices.DeleteFunc(slices.Clone(reports), func(r subscription) bool { return at[r.name] != stop })
			steps  errgroup.Group
			noting sync.Mutex
		)
		steps.SetLimit(w.lanes())
		for _, report := range slices.Backward(convoy) { // the catalog lists the quick ones first, and they fill the end best
			steps.Go(func() error {
				inTime, cancel := context.WithTimeout(ctx, convoyLimit)
				defer cancel()
				moved, err := w.step(inTime, report, s, passing)
				noting.Lock()
				defer noting.Unlock()
				if err != nil {
					failed = append(failed, report)
				} else if moved {
					at[report.name], more = s.through, more || s.through < stops[i+1]
				}
				return nil
			})
		}
		_ = steps.Wait()
		w.advanced.Fire()
	}
	return more, failed
}

// lanes is how many connections one piece of work may use at once. Half of the pool stays free for others.
func (w *Worker) lanes() int { return int(min(max(w.pool.Config().MaxConns/2, 1), 4)) }
