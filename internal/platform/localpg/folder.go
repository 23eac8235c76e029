package localpg

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// DefaultDir is the data folder of a user who names none.
func DefaultDir() (string, error) {
	if isRoot() {
		return "/var/lib/domicile", nil // PostgreSQL's account cannot enter root's home
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return filepath.Join(data, "domicile"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("find the default data folder (name one with --data): %w", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "domicile"), nil
	}
	return filepath.Join(home, ".local", "share", "domicile"), nil
}

// folder is the absolute path of a data folder, free of symbolic links.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// cluster holds the data. It is whole or absent, and is never removed.
func (f folder) cluster() string { return f.path("postgres") }

// draft is a cluster in the making. No server has ever served it.
func (f folder) draft() string { return f.path("postgres.draft") }

func (f folder) log() string { return f.path("postgres.log") }

// controlLock is held by whoever is joining, leaving or restarting the server.
func (f folder) controlLock() string { return f.path("control.lock") }

// usersLock is shared by every open [Server].
func (f folder) usersLock() string { return f.path("users.lock") }

// serverLock is the one lock that PostgreSQL inherits, so it is held until the last of its processes is gone.
// A process id could not tell that: it may be a zombie's, or have been given to another program.
func (f folder) serverLock() string { return f.path("server.lock") }

// ErrNoCluster means that no PostgreSQL was ever set up in a data folder.
var ErrNoCluster = errors.New("no PostgreSQL was set up there")

func makeFolder(dir string, noSetUp bool) (_ folder, err error) {
	if dir == "" {
		if dir, err = DefaultDir(); err != nil {
			return "", err
		}
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	if _, err := os.Lstat(folder(dir).cluster()); noSetUp && errors.Is(err, fs.ErrNotExist) {
		return "", ErrNoCluster
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	dir, err = filepath.EvalSymlinks(dir)
	return folder(dir), err
}

// openFile follows no link, because root may be working in a folder that another account can write to.
func openFile(path string, flag int) (*os.File, error) {
	return os.OpenFile(path, flag|os.O_RDWR|os.O_CREATE|syscall.O_NOFOLLOW, 0o600)
}
