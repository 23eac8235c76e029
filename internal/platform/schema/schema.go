// Package schema sets up and migrates the database, and tells a program when the schema is newer than it is.
package schema

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"domicile/internal/platform/errclass"
	"domicile/migrations"
)

// ErrNewer means that a later release has migrated the database.
var ErrNewer = errclass.Outdated.New("the database was written by a newer Domicile: upgrade this program")

// ErrOlder means that the database needs a migration, which the command may not make.
var ErrOlder = errors.New(`the database was written by an older Domicile, and this command does not upgrade it: run "domicile serve" once`)

// ErrNoRegister means that the database was never set up, which the command may not do.
var ErrNoRegister = errors.New("this database holds no register: check --database-url or --data")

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

// Options limit what [Prepare] may do to a database.
type Options struct {
	NoUpgrade bool         // an older register is refused with [ErrOlder]
	NoSetUp   bool         // a database without a register is refused with [ErrNoRegister]
	Log       *slog.Logger // nil means silence
}

// Migrate is [Prepare] without limits.
func Migrate(ctx context.Context, config *pgx.ConnConfig) error {
	return Prepare(ctx, config, Options{})
}

// Prepare brings the database up to date. Any number of processes may call it at once.
func Prepare(ctx context.Context, config *pgx.ConnConfig, options Options) error {
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	guard, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer func() { _ = guard.Close(ctx) }()

	// goose's own locker is session state, which a transaction pooler would lose. To queue for
	// the lock would hold a pooler's connection, and the lock's holder needs a second one.
	for {
		var locked bool
		err := Long(ctx, guard, func(tx pgx.Tx) error {
			if err := checkServer(ctx, tx); err != nil {
				return err
			}
			if err := tx.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock(1685024105, 2)`).Scan(&locked); err != nil || !locked {
				return err
			}
			return options.prepare(ctx, tx, config)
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

// prepare decides before goose is asked, which would create its table even in a database that is then refused.
func (o Options) prepare(ctx context.Context, guard pgx.Tx, config *pgx.ConnConfig) error {
	version, err := versionAtHome(ctx, guard)
	switch {
	case err != nil:
		return err
	case version == 0 && o.NoSetUp:
		return ErrNoRegister
	case version == 0:
		o.Log.Warn("this database holds no register yet, so an empty one is set up")
		return up(ctx, config)
	case IsOlder(version) && o.NoUpgrade:
		return ErrOlder
	case IsOlder(version):
		if err := up(ctx, config); err != nil {
			return err
		}
	}
	var changed bool
	if err := guard.QueryRow(ctx, `SELECT `+CollationChanged).Scan(&changed); err != nil {
		return fmt.Errorf("inspect the collations: %w", err)
	}
	if changed {
		o.Log.Warn(ErrCollationChanged.Error())
	}
	return nil
}

// versionAtHome looks where goose does: in the first schema of the search path alone.
func versionAtHome(ctx context.Context, tx pgx.Tx) (version int, _ error) {
	var tracked, ours bool
	err := tx.QueryRow(ctx, `SELECT to_regclass(quote_ident(current_schema()) || '.goose_db_version') IS NOT NULL, `+hasRegister).Scan(&tracked, &ours)
	if err == nil && tracked {
		err = tx.QueryRow(ctx, VersionQuery).Scan(&version)
	}
	switch {
	case err != nil:
		return 0, fmt.Errorf("read the schema version: %w", err)
	case version > 0 && !ours:
		return 0, errors.New("this database holds no register, but another program's migrations: give the register a database or a schema of its own")
	}
	return version, Check(version)
}

func up(ctx context.Context, config *pgx.ConnConfig) error {
	if err := layGround(ctx, config); err != nil {
		return err
	}
	db := sql.OpenDB(migrator{stdlib.GetConnector(*config)})
	defer func() { _ = db.Close() }()

	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files)
	if err != nil {
		return fmt.Errorf("read the migrations: %w", err)
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	return nil
}
