package schema

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// ErrCollationChanged means that ICU or the C library was upgraded under the database. An index that is sorted
// by the old rules can miss rows, or give them in the wrong order.
var ErrCollationChanged = errors.New(`the rules for sorting text have changed since the indexes were built, so lists may miss rows: run "domicile reindex"`)

const (
	defaultChanged = `(SELECT datcollversion <> pg_database_collation_actual_version(oid) FROM pg_database WHERE datname = current_database())`
	// The migrations give the register one collation of its own.
	dictionaryChanged = `(SELECT collversion <> pg_collation_actual_version(oid) FROM pg_collation WHERE oid = to_regcollation('dictionary'))`

	// CollationChanged is an SQL expression that tells whether [ErrCollationChanged] applies.
	CollationChanged = `((` + defaultChanged + ` OR ` + dictionaryChanged + `) IS TRUE)`
)

// Reindex rebuilds the register's indexes that sort text by a library's rules, and returns how many. It then records
// the library's version, so an interrupted run leaves the warning in place. Whoever needs an index waits while it is built.
func Reindex(ctx context.Context, db Beginner, progress func(done, total int)) (int, error) {
	var own, others []string
	err := Long(ctx, db, func(tx pgx.Tx) (err error) {
		own, others, err = collatedIndexes(ctx, tx)
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("list the indexes: %w", err)
	}
	for i, index := range own {
		err := Long(ctx, db, func(tx pgx.Tx) error {
			_, err := tx.Exec(ctx, `REINDEX INDEX `+index)
			return err
		})
		if err != nil {
			return i, fmt.Errorf("rebuild the index %s: %w", index, err)
		}
		progress(i+1, len(own))
	}

	var rest error
	err = Long(ctx, db, func(tx pgx.Tx) error {
		var database string
		var changed, owner bool
		err := tx.QueryRow(ctx, `SELECT quote_ident(datname), `+defaultChanged+` IS TRUE, pg_has_role(datdba, 'USAGE')
			FROM pg_database WHERE datname = current_database()`).Scan(&database, &changed, &owner)
		if err != nil {
			return err
		}
		refresh, forDatabase := `ALTER COLLATION dictionary REFRESH VERSION;`, `ALTER DATABASE `+database+` REFRESH COLLATION VERSION`
		switch {
		case changed && len(others) > 0: // the database's version speaks for their indexes too
			rest = fmt.Errorf("the register's indexes are rebuilt, but the database holds others, such as %s. To end the warning, have its owner rebuild those and run %s", others[0], forDatabase)
		case changed && !owner:
			rest = fmt.Errorf("the register's indexes are rebuilt. To end the warning, have the database's owner run %s", forDatabase)
		case changed:
			refresh += forDatabase
		}
		_, err = tx.Exec(ctx, refresh)
		return err
	})
	if err != nil {
		return len(own), fmt.Errorf("record the version of the rules for sorting: %w", err)
	}
	return len(own), rest
}

func collatedIndexes(ctx context.Context, tx pgx.Tx) (own, others []string, _ error) {
	names, err := Names(latest())
	if err != nil {
		return nil, nil, err
	}
	err = tx.QueryRow(ctx, `
		SELECT array_agg(name) FILTER (WHERE own), array_agg(name) FILTER (WHERE NOT own)
		FROM (
			SELECT indexrelid::regclass::text AS name, relname = ANY($1) AND pg_table_is_visible(t.oid) AS own
			FROM pg_index JOIN pg_class t ON t.oid = indrelid
			WHERE relnamespace <> 'pg_catalog'::regnamespace
			  AND EXISTS (SELECT FROM pg_collation WHERE oid = ANY(indcollation) AND collname NOT IN ('C', 'POSIX'))
			ORDER BY name
		) AS collated`, names).Scan(&own, &others)
	return own, others, err
}
