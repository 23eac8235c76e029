package project

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
)

// Derived keeps further tables that follow from all of a report's rows, as totals do, but by more than a sum.
// It has to work out and read those rows, so it writes them too.
type Derived interface {
	// Follow queues the rows of this set as the only ones under these ids, and what changes with them. q still sees the old rows.
	// It must also mend whatever is wrong about these streams, because a rebuild calls nothing else for them.
	Follow(ctx context.Context, q eventstore.Querier, ids []uuid.UUID, set eventstore.Set, writes *pgx.Batch) error
	// Sweep queues the removal of what no row leads to. A rebuild begins with it.
	Sweep(writes *pgx.Batch)
	// Check tells of what does not follow from the stored rows of some streams.
	Check(ctx context.Context, q eventstore.Querier, ids []uuid.UUID, found func(what string)) error
	// Strays is SQL for a sentence about each fault that Check cannot find.
	Strays() string
}
