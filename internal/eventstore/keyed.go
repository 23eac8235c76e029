package eventstore

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Keyed sends [ByKey] along with each query, in the same round trip. Planning a small query costs more than running it.
func Keyed(pool *pgxpool.Pool) Querier { return keyed{pool} }

type keyed struct{ pool *pgxpool.Pool }

func (k keyed) send(ctx context.Context, sql string, args []any) pgx.BatchResults {
	batch := &pgx.Batch{}
	batch.Queue(ByKey)
	batch.Queue(sql, args...)
	results := k.pool.SendBatch(ctx, batch)
	_, _ = results.Exec() // the next result repeats an error
	return results
}

func (k keyed) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	results := k.send(ctx, sql, args)
	rows, err := results.Query()
	if err != nil {
		_ = results.Close() // which repeats it
		return rows, err
	}
	return &keyedRows{Rows: rows, results: results}, nil
}

func (k keyed) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return keyedRow{k.send(ctx, sql, args)}
}

// keyedRows give their connection back when they end.
type keyedRows struct {
	pgx.Rows
	results pgx.BatchResults
	closing error
}

func (r *keyedRows) Next() bool {
	more := r.Rows.Next()
	if !more {
		r.Close()
	}
	return more
}

func (r *keyedRows) Close() {
	if r.Rows.Close(); r.results != nil {
		r.closing, r.results = r.results.Close(), nil
	}
}

func (r *keyedRows) Err() error { return cmp.Or(r.Rows.Err(), r.closing) }

type keyedRow struct{ results pgx.BatchResults }

func (r keyedRow) Scan(targets ...any) error {
	return cmp.Or(r.results.QueryRow().Scan(targets...), r.results.Close())
}
