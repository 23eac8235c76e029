package api

import (
	"context"

	"domicile/web/internal/deadline"
)

// long makes long work of a handler. The body has been read before it, and the answer is sent after it.
func long[In, Out any](s *server, handle func(context.Context, In) (Out, error)) func(context.Context, In) (Out, error) {
	return func(ctx context.Context, in In) (none Out, _ error) {
		ctx, leave, err := deadline.Admit(ctx, s.Admission)
		if err != nil {
			return none, err
		}
		defer leave()
		return handle(ctx, in)
	}
}
