package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"domicile/internal/testing/testdb"
)

func TestWhatNeedsARegisterRefusesAPlaceWithoutOneAndCreatesNothing(t *testing.T) {
	t.Parallel()
	empty, dir := testdb.Empty(t), dataFolder(t)
	for _, command := range []string{"backup " + dir + "/register.backup", "verify", "reindex", "user disable ada"} {
		for _, place := range []string{"--data=" + dir + "/mistyped", "--data=" + dir, "--database-url=" + empty} {
			contains(t, start(t, append(strings.Fields(command), place)...).exits(exitFailure).err.String(), "holds no register")
		}
	}

	if made, err := os.ReadDir(dir); err != nil || len(made) > 0 {
		t.Errorf("the folder holds %v, %v", made, err)
	}
	testdb.Exec(t, empty, `DROP SCHEMA public RESTRICT`) // fails if anything is in it
}

func TestWhatSetsUpARegisterSaysSo(t *testing.T) {
	t.Parallel()
	url := "--database-url=" + testdb.Empty(t)
	const warning = "holds no register"

	contains(t, start(t, "export", "people", url).exits(exitOK).err.String(), warning)

	if again := start(t, "export", "people", url).exits(exitOK).err.String(); strings.Contains(again, warning) {
		t.Errorf("the second run says:\n%s", again)
	}
}

func TestABackupNamesWhatItLeavesOut(t *testing.T) {
	t.Parallel()
	url, file := testdb.New(t), filepath.Join(t.TempDir(), "register.backup")
	if said := start(t, "backup", file, "--database-url", url).exits(exitOK).err.String(); strings.Contains(said, "left out") {
		t.Errorf("of a register alone it says:\n%s", said)
	}
	testdb.Exec(t, url, `CREATE SCHEMA watch; CREATE TABLE notes (); CREATE FUNCTION monitor() RETURNS int LANGUAGE sql RETURN 7`)
	file += ".2"

	contains(t, start(t, "backup", file, "--database-url", url).exits(exitOK).err.String(), "left out", "watch", "notes", "monitor()")
	contains(t, start(t, "restore", file, "--database-url", testdb.Empty(t)).exits(exitOK).err.String(), "left out", "monitor()")
}
