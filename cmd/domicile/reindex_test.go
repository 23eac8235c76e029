package main

import (
	"strings"
	"testing"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

// PostgreSQL knows of an upgrade only by the versions that it has recorded.
const (
	olderDictionary = `UPDATE pg_collation SET collversion = '1.0' WHERE collname = 'dictionary'`
	olderDefault    = `UPDATE pg_database SET datcollversion = '1.0' WHERE datname = current_database()`
)

func TestAnUpgradeOfICUIsNamedUntilTheRegisterIsReindexed(t *testing.T) {
	t.Parallel()
	for name, upgrade := range map[string]string{"the register's collation": olderDictionary, "the database's": olderDefault} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := apptest.Open(t)
			a.Register("Ada", "Okonte", apptest.Bonn)
			url := "--database-url=" + a.URL
			token := start(t, "token", "create", "watcher", "--role=admin", url).exits(exitOK).lastLine()
			a.Exec(upgrade)
			rebuilt := func(index string) bool {
				return a.Count(`SELECT count(*) FROM pg_class WHERE oid = $1::text::regclass AND relfilenode <> oid`, index) == 1
			}

			server := start(t, "serve", anyPort, url)
			contains(t, server.get(token, "/status"), `"reindex_wanted":true`)
			apptest.Eventually(t, "the start warns", func() bool { return strings.Contains(server.err.String(), "domicile reindex") })
			contains(t, start(t, "verify", url).exits(exitFailure).err.String(), `"domicile reindex" mends`)

			contains(t, start(t, "reindex", url).exits(exitOK).out.String(), "Rebuilt")

			if !rebuilt("employees_by_department") || !rebuilt("events_type_position_idx") || rebuilt("events_pkey") {
				t.Error("not just the indexes of text were rebuilt")
			}
			contains(t, server.get(token, "/status"), `"reindex_wanted":false`)
			start(t, "verify", url).exits(exitOK)
		})
	}
}

func TestReindexDoesNotVouchForAnotherProgramsIndexes(t *testing.T) {
	t.Parallel()
	url := testdb.New(t)
	testdb.Exec(t, url, `CREATE TABLE invoices (name text PRIMARY KEY); `+olderDefault)

	contains(t, start(t, "reindex", "--database-url", url).exits(exitFailure).err.String(), "are rebuilt", "invoices_pkey", "REFRESH COLLATION VERSION")

	start(t, "verify", "--database-url", url).exits(exitFailure)
}
