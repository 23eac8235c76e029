package localpg

import (
	"os"
	"path/filepath"
	"testing"
)

// otherRelease makes binaries that can do nothing but tell their version.
func otherRelease(t *testing.T, version string) string {
	t.Helper()
	bin := tempDir(t)
	must(t, os.Chmod(bin, 0o755))
	for _, name := range []string{"postgres", "initdb"} {
		script := "#!/bin/sh\necho '" + name + " (PostgreSQL) " + version + "'\n"
		must(t, os.WriteFile(filepath.Join(bin, name), []byte(script), 0o755))
	}
	return bin
}

func TestMissingBinariesNameThePackage(t *testing.T) {
	wantRefusal(t, Options{Dir: tempDir(t), Bin: t.TempDir()},
		"PostgreSQL 15 or later", "install postgresql", "--postgres-bin", "does not hold postgres and initdb")
}

func TestOldBinariesAreRefused(t *testing.T) {
	wantRefusal(t, Options{Dir: tempDir(t), Bin: otherRelease(t, "14.9 (Ubuntu 14.9-1)")},
		"PostgreSQL 15 or later", "holds PostgreSQL 14")
}

func TestAClusterKeepsItsMajorVersion(t *testing.T) {
	dir := tempDir(t)
	server := open(t, dir)
	save(t, server.URL())
	must(t, server.Close())
	made, err := majorOfCluster(server.folder.cluster())
	must(t, err)
	original, err := server.installation(t.Context(), made)
	must(t, err)
	newer := otherRelease(t, "99beta1")

	wantRefusal(t, Options{Dir: dir, Bin: newer}, made.String()+" is needed", "holds PostgreSQL 99")

	t.Setenv("DOMICILE_POSTGRES_BIN", "")
	t.Setenv("PATH", newer+":"+original.bin+":"+os.Getenv("PATH"))
	wantSaved(t, open(t, dir).URL())
}

func TestBinariesFromCondaForgeAreFound(t *testing.T) {
	home := tempDir(t)
	t.Setenv("HOME", home)
	prefix := filepath.Join(home, ".local", "share", "domicile-postgresql")
	must(t, os.MkdirAll(prefix, 0o755))
	must(t, os.Rename(otherRelease(t, "99.0"), filepath.Join(prefix, "bin")))

	found, err := findInstallation(t.Context(), account{}, "", 99)

	must(t, err)
	if filepath.Dir(found.bin) != prefix {
		t.Errorf("found %s, want the binaries in %s", found.bin, prefix)
	}
}
