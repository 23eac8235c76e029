// Package importer brings a spreadsheet's people into the register, through the same commands as the forms.
//
// An import has three stages: [Read] maps a file's columns to fields; a [Plan] matches each row with the
// register, works out its commands and has them checked; and [Importer.Run] sends them as one batch.
package importer

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/semaphore"

	"domicile/commands"
	"domicile/internal/eventstore"
	"domicile/internal/office"
)

const filesAtOnce = 2

// ErrStopping means that the program is shutting down.
var ErrStopping = errors.New("the program is stopping")

// Importer imports into one register. It is safe for concurrent use.
type Importer struct {
	pool     *pgxpool.Pool
	store    *eventstore.Store
	commands *commands.Service
	office   *office.Office
	log      *slog.Logger

	room    *semaphore.Weighted
	life    context.Context
	stop    context.CancelFunc
	mu      sync.Mutex // orders Start and Close
	running sync.WaitGroup
}

// New returns an importer, which must be closed.
func New(pool *pgxpool.Pool, store *eventstore.Store, commands *commands.Service, office *office.Office, log *slog.Logger) *Importer {
	im := &Importer{pool: pool, store: store, commands: commands, office: office, log: log, room: semaphore.NewWeighted(filesAtOnce)}
	im.life, im.stop = context.WithCancel(context.Background())
	return im
}

// Admit waits until a server has the memory for one more file. Call done when the file is no longer needed.
func (im *Importer) Admit(ctx context.Context) (done func(), _ error) {
	return func() { im.room.Release(1) }, im.room.Acquire(ctx, 1)
}

// Start is [Importer.Run] for a user who watches the batch. It returns once that has begun, and the rest goes on by itself.
func (im *Importer) Start(file *File, options Options) (Result, error) {
	type answer struct {
		Result
		err error
	}
	answers := make(chan answer, 1)
	reply := func(a answer) {
		select {
		case answers <- a:
		default:
		}
	}
	options.begun = func(r Result) { reply(answer{Result: r}) }

	im.mu.Lock()
	if im.life.Err() != nil {
		im.mu.Unlock()
		return Result{}, ErrStopping
	}
	im.running.Go(func() {
		result, err := im.Run(im.life, file, options)
		if err != nil && result.Begun() {
			im.log.Warn("an import was cut off", "batch", result.Batch, "error", err)
		}
		reply(answer{result, err})
	})
	im.mu.Unlock()

	first := <-answers
	return first.Result, first.err
}

// Close cuts off the imports that were started, and waits until they have noted how far they got.
func (im *Importer) Close() {
	im.mu.Lock()
	im.stop()
	im.mu.Unlock()
	im.running.Wait()
}
