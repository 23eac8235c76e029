package main

import (
	"path/filepath"
	"testing"

	"domicile/internal/testing/apptest"
)

func TestASubcommandNamesADatabaseThatCannotWrite(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Exec(`CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$`)
	a.Exec(`CREATE TRIGGER fail BEFORE INSERT ON events EXECUTE FUNCTION fail()`)

	failed := start(t, "export", "people", "--output", filepath.Join(t.TempDir(), "people.csv"), "--database-url", a.URL).exits(exitFailure)

	contains(t, failed.err.String(), "domicile: the database's disk is full")
}
