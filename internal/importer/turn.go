package importer

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
	"domicile/internal/platform/schema"
)

// importLock is a neighbour of the append lock's key. Every release must use the same one.
const importLock = `1685024105, 3`

// turn lets one import run at a time. People without a number have nothing unique
// about them, so two imports that both found them missing would both register them.
//
// It is a transaction that holds a lock and does nothing else. Saves do not
// wait for it, it works through a pooler, and it ends with its process.
type turn struct{ conn *pgx.Conn }

func (im *Importer) awaitTurn(ctx context.Context) (turn, error) {
	conn, err := pgx.ConnectConfig(ctx, im.database)
	if err != nil {
		return turn{}, fmt.Errorf("connect to the database: %w", err)
	}
	t := turn{conn}
	if err := im.lock(ctx, conn); err != nil {
		t.end(ctx)
		return turn{}, fmt.Errorf("wait for other imports: %w", err)
	}
	return t, nil
}

func (im *Importer) lock(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, schema.BeginLong)
	if err != nil {
		return err
	}
	var free bool
	if err := conn.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock(`+importLock+`)`).Scan(&free); err != nil {
		return err
	}
	if !free {
		im.log.Info("waiting for another import to finish")
		if _, err := conn.Exec(ctx, `SELECT pg_advisory_xact_lock(`+importLock+`)`); err != nil {
			return err
		}
	}
	// The last chunk of an import that was killed may still be committing.
	return im.store.Exclusively(ctx, func(eventstore.Querier, int64, *pgx.Batch) error { return nil })
}

// check fails if the lock was lost with its connection.
func (t turn) check(ctx context.Context) error {
	if err := t.conn.Ping(ctx); err != nil {
		return fmt.Errorf("keep other imports waiting: %w", err)
	}
	return nil
}

// end cannot fail: however the connection goes, the lock goes with it.
func (t turn) end(ctx context.Context) { _ = t.conn.Close(ctx) }
