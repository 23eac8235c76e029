package project

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"
)

// longStretch is the number of events from which a step gains more from a second connection than from one shared transaction.
const longStretch = 64

// round takes every report one step nearer to a goal or the end of the log, and says whether another round would take any further.
// The reports at one position go as a convoy. One that is behind them goes by itself, and joins them when it gets there.
// After an error, any of them may be at fault.
func (w *Worker) round(ctx context.Context, reports []subscription, goal int64) (more bool, _ error) {
	at, head, err := w.positions(ctx, reports)
	if err != nil {
		return false, err
	}
	head = min(head, goal)
	stops := slices.Compact(slices.Sorted(slices.Values(append(slices.Collect(maps.Values(at)), head))))
	for i, stop := range stops[:slices.Index(stops, head)] {
		convoy := slices.DeleteFunc(slices.Clone(reports), func(r subscription) bool { return at[r.name] != stop })
		s := stretchOf(stop, stops[i+1], stepEvents)
		moved, err := w.stepTogether(ctx, convoy, s)
		if err != nil {
			return false, err
		}
		for _, name := range moved {
			at[name] = s.through
		}
		more = more || len(moved) > 0 && s.through < stops[i+1]
	}
	return more, nil
}

// stepTogether folds each person once for a whole convoy. It leaves out a report that somebody else is writing.
func (w *Worker) stepTogether(ctx context.Context, convoy []subscription, s *stretch) (moved []string, _ error) {
	if s.through-s.after < longStretch {
		return w.step(ctx, convoy, s, inConvoy)
	}
	var steps errgroup.Group
	steps.SetLimit(w.lanes())
	each := make([][]string, len(convoy))
	for i := range slices.Backward(convoy) { // the catalog lists the quick ones first, and they fill the end best
		steps.Go(func() (err error) {
			each[i], err = w.step(ctx, convoy[i:i+1], s, inConvoy)
			return err
		})
	}
	err := steps.Wait()
	return slices.Concat(each...), err
}

// lanes is how many connections one piece of work may use at once. Half of the pool stays free for others.
func (w *Worker) lanes() int { return int(min(max(w.pool.Config().MaxConns/2, 1), 4)) }
