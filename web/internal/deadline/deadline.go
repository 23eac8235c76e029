// Package deadline limits the time of every request, and lets long work out of that limit by admitting it.
package deadline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"domicile/internal/platform/admission"
)

// transferTime is how long a client may take to send a file, or to take the answer of long work.
const transferTime = 15 * time.Minute

// The ways in which a client can fail to send a file.
var (
	ErrTooLarge = errors.New("the file is too large")
	ErrCutShort = errors.New("the file did not arrive")
)

// request is what it takes to change a request's limits.
type request struct {
	unlimited  context.Context // ends when the client goes
	connection *http.ResponseController
}

type requestKey struct{}

// Set is [context.WithTimeout], in a way that the other functions can undo. They need its context.
func Set(ctx context.Context, w http.ResponseWriter, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithValue(ctx, requestKey{}, request{ctx, http.NewResponseController(w)}), limit)
}

func requestOf(ctx context.Context) request { return ctx.Value(requestKey{}).(request) }

// limitConnection takes the zero time for no limit. It fails only for a writer that has no deadlines, or whose client has gone.
func (r request) limitConnection(reading, writing time.Time) {
	_, _ = r.connection.SetReadDeadline(reading), r.connection.SetWriteDeadline(writing)
}

// lift returns a context that has the values of ctx, and ends only when the client goes.
func lift(ctx context.Context) (context.Context, context.CancelFunc) {
	lifted, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(requestOf(ctx).unlimited, cancel)
	return lifted, func() { stop(); cancel() }
}

// Restart starts the clock again once a body has arrived, so that a slow line does not use up the time for the work.
func Restart(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, unlift := lift(ctx)
	ctx, cancel := context.WithTimeout(ctx, limit)
	return ctx, func() { cancel(); unlift() }
}

// Admit trades the request's limits for those of long work, or returns [admission.ErrBusy].
// Read the body before it, and leave before answering, so that no place waits for a client.
func Admit(ctx context.Context, gate *admission.Gate) (_ context.Context, leave func(), _ error) {
	r := requestOf(ctx)
	r.limitConnection(time.Time{}, time.Time{})
	ctx, unlift := lift(ctx)
	done := func() { unlift(); r.limitConnection(time.Now().Add(transferTime), time.Now().Add(transferTime)) }
	ctx, free, err := gate.Enter(ctx)
	if err != nil {
		done()
		return nil, nil, err
	}
	return ctx, func() { free(); done() }, nil
}

// Receive takes in a file of at most limit bytes, for which it needs no place. The caller closes the spool.
// Errors other than [ErrTooLarge] and [ErrCutShort] are the server's.
func Receive(ctx context.Context, open func() (io.Reader, error), limit int64) (*admission.Spool, error) {
	requestOf(ctx).limitConnection(time.Now().Add(transferTime), time.Now().Add(transferTime+time.Minute))
	file, err := open()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCutShort, err)
	}
	sent := fromClient{io.LimitReader(file, limit+1)}
	defer func() { _, _ = io.Copy(io.Discard, sent) }() // a browser that is still sending shows no answer

	spool, err := admission.NewSpool()
	if err != nil {
		return nil, err
	}
	if _, err = io.Copy(spool, sent); err == nil && spool.Size() > limit {
		err = ErrTooLarge
	}
	if err != nil {
		return nil, errors.Join(err, spool.Close())
	}
	return spool, nil
}

// fromClient tells the errors of reading from those of writing.
type fromClient struct{ io.Reader }

func (c fromClient) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%w: %w", ErrCutShort, err)
	}
	return n, err
}
