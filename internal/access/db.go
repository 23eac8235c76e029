package access

import (
	"context"
	"slices"

	"domicile/internal/accesslog"

	"github.com/google/uuid"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// DB is a pool whose queries see only what is in their context's sight.
type DB struct {
	guard *Guard
	pool  *pgxpool.Pool
}

// Over guards a pool.
func (g *Guard) Over(pool *pgxpool.Pool) DB { return DB{g, pool} }

// Query is the pool's.
func (db DB) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	sql, args = db.guard.rewrite(View{Sight: In(ctx)}, sql, args)
	return db.pool.Query(ctx, sql, args...)
}

// QueryRow is the pool's.
func (db DB) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	sql, args = db.guard.rewrite(View{Sight: In(ctx)}, sql, args)
	return db.pool.QueryRow(ctx, sql, args...)
}

// SendBatch is the pool's.
func (db DB) SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults {
	db.guard.rewriteAll(View{Sight: In(ctx)}, batch)
	return db.pool.SendBatch(ctx, batch)
}

func (g *Guard) rewriteAll(v View, batch *pgx.Batch) {
	for _, q := range batch.QueuedQueries {
		q.SQL, q.Arguments = g.rewrite(v, q.SQL, q.Arguments)
	}
}

// Snapshot reads in one transaction, which knows who is protected. It logs the protected addresses that were read to be shown.
func (db DB) Snapshot(ctx context.Context, read func(*Tx) error) error {
	var guarded *Tx
	err := pgx.BeginTxFunc(ctx, db.pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) (err error) {
		if guarded, err = db.Within(ctx, tx); err != nil {
			return err
		}
		return read(guarded)
	})
	if err != nil {
		return err
	}
	return db.NoteShown(ctx, guarded.Shown()...)
}

// NoteShown logs that the sender is about to be shown the addresses of some protected people, once in a request.
// If that fails, they must not be shown.
func (db DB) NoteShown(ctx context.Context, protected ...uuid.UUID) error {
	s := In(ctx)
	if s.noted == nil || s.Withholds(true) {
		return nil
	}
	news := slices.DeleteFunc(slices.Clone(protected), func(id uuid.UUID) bool {
		_, noted := s.noted.LoadOrStore(id, true)
		return noted
	})
	if len(news) == 0 {
		return nil
	}
	err := accesslog.Note(ctx, db.pool, s.Account, accesslog.Protected, news...)
	if err != nil {
		s.noted.Clear()
	}
	return err
}
