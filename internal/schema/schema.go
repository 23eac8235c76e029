// Package schema sets up and migrates the database, and tells a program when the schema is newer than it is.
package schema

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"domicile/internal/errclass"
	"domicile/migrations"
)

// ErrNewer means that a later release has migrated the database.
var ErrNewer = errclass.Outdated.New("the database was written by a newer Domicile: upgrade this program")

// ErrOlder means that the database needs a migration, which the command may not make.
var ErrOlder = errors.New(`the database was written by an older Domicile, and this command does not upgrade it: run "domicile serve" once`)

// VersionQuery reads the number that [Check] takes.
const VersionQuery = `SELECT max(version_id) FROM goose_db_version`

// Migrations are numbered 1, 2, 3, so their count is the latest version.
var latest = sync.OnceValue(func() int {
	names, err := fs.Glob(migrations.Files, "*.sql")
	if err != nil {
		panic(err)
	}
	return len(names)
})

// Check refuses a schema version that this program does not know.
func Check(version int) error {
	if version > latest() {
		return fmt.Errorf("%w (schema %d, this program knows %d)", ErrNewer, version, latest())
	}
	return nil
}

// Migrate brings the database up to date. Any number of processes may call it at once.
func Migrate(ctx context.Context, config *pgx.ConnConfig) error { return migrate(ctx, config, true) }

// SetUp is [Migrate] for a command that must leave a register as it is: it refuses an older one with [ErrOlder].
func SetUp(ctx context.Context, config *pgx.ConnConfig) error { return migrate(ctx, config, false) }

func migrate(ctx context.Context, config *pgx.ConnConfig, upgrade bool) error {
	guard, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer func() { _ = guard.Close(ctx) }()

	// goose's own locker is session state, which a transaction pooler would lose. To queue for
	// the lock would hold a pooler's connection, and the lock's holder needs a second one.
	for {
		var locked bool
		err := pgx.BeginFunc(ctx, guard, func(tx pgx.Tx) error {
			if err := checkServer(ctx, tx); err != nil {
				return err
			}
			if err := tx.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock(1685024105, 2)`).Scan(&locked); err != nil || !locked {
				return err
			}
			return up(ctx, config, upgrade)
		})
		if err != nil || locked {
			return err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("wait for other migrations: %w", ctx.Err())
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func up(ctx context.Context, config *pgx.ConnConfig, upgrade bool) error {
	db := stdlib.OpenDB(*config)
	defer func() { _ = db.Close() }()

	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files)
	if err != nil {
		return fmt.Errorf("read the migrations: %w", err)
	}
	version, err := provider.GetDBVersion(ctx)
	if err != nil {
		return fmt.Errorf("read the schema version: %w", err)
	}
	if err := Check(int(version)); err != nil {
		return err
	}
	if !upgrade && version > 0 && int(version) < latest() {
		return ErrOlder
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	return nil
}
