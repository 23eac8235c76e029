package projections

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/singleflight"

	"domicile/internal/eventstore"
)

// Reader answers queries. It takes no lock, so nothing that a writer does can hold it up.
type Reader struct {
	pool     *pgxpool.Pool
	advanced *eventstore.Signal
	polls    singleflight.Group
}

// NewReader returns a reader that learns early of what worker has done. Other workers are polled.
func NewReader(pool *pgxpool.Pool, worker *Worker) *Reader {
	return &Reader{pool: pool, advanced: &worker.advanced}
}

// Freshness says how current some rows are: every event recorded at or before UpTo is in them.
type Freshness struct {
	UpTo     time.Time
	Position int64
	Behind   bool // later events are still being added
	Stopped  bool // the report has failed on an event, and is retrying
}

// snapshot plans each query for its arguments, since the best plan for a search depends on the words.
var snapshot = pgx.TxOptions{BeginQuery: `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
	SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL jit = off`}

// read runs fn and reads the freshness in one snapshot, which is what makes the stamp true.
// report is the name of the report that fn reads, or empty for simple lists and the log itself.
func (r *Reader) read(ctx context.Context, report string, fn func(tx pgx.Tx) error) (Freshness, error) {
	var fresh Freshness
	err := pgx.BeginTxFunc(ctx, r.pool, snapshot, func(tx pgx.Tx) error {
		position, failing := eventstore.Latest, false
		if report != "" {
			err := tx.QueryRow(ctx, `SELECT position, failure IS NOT NULL FROM checkpoints WHERE name = $1`, report).Scan(&position, &failing)
			if err != nil {
				return fmt.Errorf("read the checkpoint of %s: %w", report, err)
			}
		}
		stamp, err := eventstore.StampAt(ctx, tx, position)
		if err != nil {
			return err
		}
		fresh = Freshness{UpTo: stamp.UpTo, Position: stamp.Position, Behind: stamp.Behind, Stopped: failing}
		return fn(tx)
	})
	return fresh, err
}

// FreshnessAt says how current rows are that were read at a position.
// A page that stays open uses it to move its stamp on without reading its rows again.
// Rows that show no sign-ins are as current after one as they were before it.
func (r *Reader) FreshnessAt(ctx context.Context, position int64, showsSignIns bool) (_ Freshness, err error) {
	if !showsSignIns {
		if position, err = eventstore.SkipSignIns(ctx, r.pool, position); err != nil {
			return Freshness{}, err
		}
	}
	stamp, err := eventstore.StampAt(ctx, r.pool, position)
	return Freshness{UpTo: stamp.UpTo, Position: stamp.Position, Behind: stamp.Behind || stamp.Position != position}, err
}
