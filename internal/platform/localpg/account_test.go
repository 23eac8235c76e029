package localpg

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRootIsToldWhichFolderIsInTheWay(t *testing.T) {
	if !isRoot() {
		t.Skip("only root runs PostgreSQL under another account")
	}
	for name, dataIn := range map[string]func(t *testing.T, closed string) string{
		"a parent": func(_ *testing.T, closed string) string {
			return filepath.Join(closed, "deep", "data")
		},
		"root's home": func(t *testing.T, closed string) string {
			t.Setenv("HOME", closed)
			return closed
		},
		"somebody else's": func(t *testing.T, closed string) string {
			must(t, os.Chown(closed, 54321, 54321))
			return closed
		},
	} {
		t.Run(name, func(t *testing.T) {
			closed := tempDir(t)

			wantRefusal(t, options(dataIn(t, closed)), "may not enter", filepath.Base(closed)+":", "--data", "chmod o+x")

			info, err := os.Stat(closed)
			must(t, err)
			if mode := info.Mode().Perm(); mode != 0o700 {
				t.Errorf("the folder's mode was changed to %o", mode)
			}
		})
	}
}

func TestRootRunsAClusterAsItsOwner(t *testing.T) {
	if !isRoot() {
		t.Skip("only root runs PostgreSQL under another account")
	}
	t.Parallel()
	dir := tempDir(t)
	server := open(t, dir)
	save(t, server.URL())
	must(t, server.Close())
	giveTo := func(owner string) {
		must(t, account{}.command(t.Context(), "chown", "-R", owner, folder(dir).cluster()).Run())
	}

	giveTo("0:0")
	wantRefusal(t, options(dir), "chown -R")

	giveTo("54321:54321")
	must(t, os.Chmod(dir, 0o711))
	wantSaved(t, open(t, dir).URL())
}
