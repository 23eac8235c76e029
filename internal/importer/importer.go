// Package importer brings a spreadsheet's people into the register, through the same commands as the forms.
//
// An import has three stages: [Read] maps a file's columns to fields; a [Plan] matches each row with the
// register, works out its commands and has them checked; and [Importer.Run] sends them as one batch.
package importer

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/semaphore"

	"domicile/commands"
	"domicile/internal/background"
	"domicile/internal/eventstore"
	"domicile/internal/office"
)

const filesAtOnce = 2

// Importer imports into one register. It is safe for concurrent use.
type Importer struct {
	pool     *pgxpool.Pool
	store    *eventstore.Store
	commands *commands.Service
	office   *office.Office
	log      *slog.Logger

	room    *semaphore.Weighted
	running *background.Group
}

// New returns an importer, which must be closed.
func New(pool *pgxpool.Pool, store *eventstore.Store, commands *commands.Service, office *office.Office, log *slog.Logger) *Importer {
	return &Importer{
		pool: pool, store: store, commands: commands, office: office, log: log,
		room: semaphore.NewWeighted(filesAtOnce), running: background.New(log),
	}
}

// Admit waits until a server has the memory for one more file. Call done when the file is no longer needed.
func (im *Importer) Admit(ctx context.Context) (done func(), _ error) {
	return func() { im.room.Release(1) }, im.room.Acquire(ctx, 1)
}

// Start is [Importer.Run] for a user who watches the batch. It returns once that has begun, and the rest goes on by itself.
func (im *Importer) Start(file *File, options Options) (Result, error) {
	return background.Start(im.running, func(ctx context.Context, begun func(Result)) (Result, error) {
		options.begun = begun
		return im.Run(ctx, file, options)
	})
}

// Close cuts off the imports that were started, and waits until they have noted how far they got.
func (im *Importer) Close() { im.running.Close() }
