package access

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// Tx is a snapshot whose queries see only what is in sight of the request that began it, unless their context is lifted.
type Tx struct {
	pgx.Tx

	guard     *Guard
	sight     Sight
	protected map[uuid.UUID]uuid.UUID // from each stream with a protected address to its person
	inScope   int                     // how many protected people are
	shown     []uuid.UUID
	few       *members
}

// Within guards a snapshot, which may be a replica's. While nobody is protected, the queries of most senders stay as they are.
func (db DB) Within(ctx context.Context, tx pgx.Tx) (*Tx, error) {
	t := &Tx{Tx: tx, guard: db.guard, sight: In(ctx), protected: map[uuid.UUID]uuid.UUID{}}
	if t.sight.Scoped() {
		var err error
		if t.few, err = db.guard.members(ctx, tx, t.sight); err != nil {
			return nil, err
		}
	}
	var stream, person uuid.UUID
	rows, _ := tx.Query(ctx, `SELECT stream_id, person_id FROM protections`)
	_, err := pgx.ForEachRow(rows, []any{&stream, &person}, func() error {
		t.protected[stream] = person
		return nil
	})
	if err == nil && len(t.protected) > 0 {
		err = t.QueryRow(ctx, `SELECT count(DISTINCT person_id) FROM employees WHERE person_id = ANY($1)`, slices.Collect(maps.Keys(t.protected))).Scan(&t.inScope)
	}
	if err != nil {
		return nil, fmt.Errorf("read who is protected: %w", err)
	}
	return t, nil
}

func (t *Tx) view(ctx context.Context) View {
	v := View{Sight: inOr(ctx, t.sight), nobodyProtected: len(t.protected) == 0}
	if v.Scope == t.sight.Scope {
		v.few = t.few
	}
	return v
}

// Query implements [pgx.Tx].
func (t *Tx) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	sql, args = t.guard.rewrite(t.view(ctx), sql, args)
	return t.Tx.Query(ctx, sql, args...)
}

// QueryRow implements [pgx.Tx].
func (t *Tx) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	sql, args = t.guard.rewrite(t.view(ctx), sql, args)
	return t.Tx.QueryRow(ctx, sql, args...)
}

// Exec implements [pgx.Tx]. A cursor is declared with it.
func (t *Tx) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	sql, args = t.guard.rewrite(t.view(ctx), sql, args)
	return t.Tx.Exec(ctx, sql, args...)
}

// SendBatch implements [pgx.Tx].
func (t *Tx) SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults {
	t.guard.rewriteAll(t.view(ctx), batch)
	return t.Tx.SendBatch(ctx, batch)
}

// Protected reports whether a person's addresses are.
func (t *Tx) Protected(person uuid.UUID) bool {
	_, protected := t.protected[person]
	return protected
}

// Withholds reports whether the sender is denied a person's addresses.
func (t *Tx) Withholds(person uuid.UUID) bool { return t.sight.Withholds(t.Protected(person)) }

// Withheld counts the protected people in scope whose addresses the sender is denied.
func (t *Tx) Withheld() int {
	if t.sight.Protected {
		return 0
	}
	return t.inScope
}

// AnyProtected reports whether anybody in scope is.
func (t *Tx) AnyProtected() bool { return t.inScope > 0 }

// Show notes that a person's addresses are among the rows.
func (t *Tx) Show(person uuid.UUID) {
	if owner, protected := t.protected[person]; protected && !slices.Contains(t.shown, owner) {
		t.shown = append(t.shown, owner)
	}
}

// Shown returns the protected among them, for [DB.NoteShown].
func (t *Tx) Shown() []uuid.UUID { return t.shown }
