package schema

import (
	"context"
	"database/sql/driver"
	_ "embed"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// Groundwork is SQL that installs pg_trgm, and fails with the remedy if the role cannot create a register.
//
//go:embed groundwork.sql
var Groundwork string

// FindTrigrams is SQL that lets the rest of a transaction find pg_trgm, whichever schema it is installed in.
const FindTrigrams = `SELECT set_config('search_path', current_setting('search_path') || ', ' || extnamespace::regnamespace, true)
	FROM pg_extension WHERE extname = 'pg_trgm'`

// layGround has a connection of its own, since it must commit while the lock of migrations is held.
func layGround(ctx context.Context, config *pgx.ConnConfig) error {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer func() { _ = conn.Close(ctx) }()
	_, err = conn.Exec(ctx, BeginLong+";\n"+Groundwork+"COMMIT")
	if remedy, ok := errors.AsType[*pgconn.PgError](err); ok && remedy.Code == "P0001" { // raise_exception
		return errors.New(remedy.Message)
	} else if err != nil {
		return fmt.Errorf("prepare the database: %w", err)
	}
	return nil
}

// migrator gives goose connections whose transactions begin with the settings that a migration needs.
// A released migration cannot be given them, and a pooler would lose those of a session.
type migrator struct{ driver.Connector }

func (m migrator) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := m.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return migratorConn{conn.(*stdlib.Conn)}, nil
}

type migratorConn struct{ *stdlib.Conn }

func (c migratorConn) BeginTx(ctx context.Context, _ driver.TxOptions) (driver.Tx, error) {
	tx, err := c.Conn.Conn().BeginTx(ctx, pgx.TxOptions{BeginQuery: BeginLong + "; " + FindTrigrams})
	return migratorTx{ctx, tx}, err
}

type migratorTx struct {
	ctx context.Context
	tx  pgx.Tx
}

func (t migratorTx) Commit() error   { return t.tx.Commit(t.ctx) }
func (t migratorTx) Rollback() error { return t.tx.Rollback(t.ctx) }
