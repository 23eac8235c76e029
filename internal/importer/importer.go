// Package importer brings a spreadsheet's people into the register, through the same commands as the forms.
//
// An import has three stages: [Read] maps a file's columns to fields; a [Plan] matches each row with the
// register, works out its commands and has them checked; and [Importer.Run] sends them as one batch.
package importer

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/commands"
	"domicile/internal/access"
	"domicile/internal/eventstore"
	"domicile/internal/office"
	"domicile/internal/platform/background"
)

// Importer imports into one register. It is safe for concurrent use.
type Importer struct {
	pool     access.DB // holds what the user may see
	database *pgx.ConnConfig
	store    *eventstore.Store
	commands *commands.Service
	office   *office.Office
	log      *slog.Logger

	running *background.Group
}

// New returns an importer, which must be closed.
func New(pool *pgxpool.Pool, store *eventstore.Store, commands *commands.Service, office *office.Office, log *slog.Logger) *Importer {
	return &Importer{
		pool: store.Seen(), database: pool.Config().ConnConfig, store: store, commands: commands, office: office, log: log,
		running: background.New(log),
	}
}

// Start is [Importer.Run] for a user who watches the batch. It returns once that has begun, and the rest goes on by itself.
func (im *Importer) Start(request context.Context, file *File, options Options) (Result, error) {
	return background.Start(request, im.running, func(ctx context.Context, begun func(Result)) (Result, error) {
		options.begun = begun
		return im.Run(ctx, file, options)
	})
}

// Close cuts off the imports that were started, and waits until they have noted how far they got.
func (im *Importer) Close() { im.running.Close() }
