package schema

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// checkServer names everything that the database lacks, before a migration trips over the first of it.
func checkServer(ctx context.Context, tx pgx.Tx) error {
	var (
		replica bool
		missing []string
	)
	err := tx.QueryRow(ctx, `
		SELECT pg_is_in_recovery(), ARRAY(SELECT need FROM (VALUES
			('PostgreSQL 15 or later', current_setting('server_version_num')::int >= 150000),
			('the encoding UTF8', current_setting('server_encoding') = 'UTF8'),
			('ICU collations', EXISTS (SELECT FROM pg_collation WHERE collprovider = 'i')),
			('the extension pg_trgm', EXISTS (SELECT FROM pg_available_extensions WHERE name = 'pg_trgm'))
		) AS needs (need, met) WHERE NOT met)`).Scan(&replica, &missing)
	if err != nil {
		return fmt.Errorf("inspect the database: %w", err)
	}
	if replica {
		return errors.New(`this database is a replica: give the primary as --database-url, and the replica to "serve" as --read-url`)
	}
	if len(missing) > 0 {
		return fmt.Errorf("this database cannot hold a register: it needs %s", strings.Join(missing, ", "))
	}
	return nil
}
