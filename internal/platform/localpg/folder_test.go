package localpg

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOddPaths(t *testing.T) {
	for name, dir := range map[string]string{
		"relative":    "./some/../where/data",
		"long":        strings.Repeat("long-name/", 20),
		"punctuation": `Jörg's "data" & 1+1 %41?`,
		"comma":       "one,two",
	} {
		t.Run(name, func(t *testing.T) {
			base := tempDir(t)
			must(t, os.Chmod(base, 0o755))
			t.Chdir(base)
			server := open(t, dir)
			save(t, server.URL())

			t.Chdir("/")
			other := open(t, filepath.Join(base, dir))
			wantSaved(t, other.URL())

			must(t, other.Close())
			wantSaved(t, server.URL())
			must(t, server.Close())
			wantStopped(t, filepath.Join(base, dir))
			if server.socket.isLink && exists(server.socket.dir) {
				t.Errorf("the link %s is left behind", server.socket.dir)
			}
		})
	}
}

func TestAFileIsNoDataFolder(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "people.csv")
	must(t, os.WriteFile(file, nil, 0o600))

	wantRefusal(t, options(file), file, "not a directory")
}

func TestAnUnknownClusterFolderIsKept(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	notes := filepath.Join(folder(dir).cluster(), "notes.txt")
	must(t, os.Mkdir(filepath.Dir(notes), 0o700))
	must(t, os.WriteFile(notes, nil, 0o600))

	wantRefusal(t, options(dir), "is not a PostgreSQL cluster")

	if !exists(notes) {
		t.Error("the folder's content is gone")
	}
}

func TestDefaultDir(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", "/data")
	expected := "/data/domicile"
	if isRoot() {
		expected = "/var/lib/domicile"
	}

	if dir, err := DefaultDir(); dir != expected || err != nil {
		t.Errorf("got %q, %v; want %q", dir, err, expected)
	}
}
