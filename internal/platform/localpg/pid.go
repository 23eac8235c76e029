package localpg

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func (f folder) pidFile() string { return filepath.Join(f.cluster(), "postmaster.pid") }

// readPID reads the process id on a file's first line.
func readPID(path string) (int, bool) {
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, false
	}
	line, _, whole := strings.Cut(string(text), "\n")
	pid, err := strconv.Atoi(line)
	return pid, whole && err == nil && pid > 0
}

// recordPID notes in the server lock's file which server was given the lock.
func recordPID(serverLock lock, pid int) error {
	line := strconv.Itoa(pid) + "\n"
	if _, err := serverLock.file.WriteAt([]byte(line), 0); err != nil {
		return err
	}
	return serverLock.file.Truncate(int64(len(line)))
}

// clearStalePID removes the lock files of a killed server, which PostgreSQL would honour for as long as
// any process has that id. The caller holds the server lock, which proves the recorded server dead.
// The files of a server that was started by hand stay.
func (f folder) clearStalePID() error {
	recorded, ok := readPID(f.serverLock())
	if found, _ := readPID(f.pidFile()); !ok || found != recorded {
		return nil
	}
	return errors.Join(
		removeIfPresent(filepath.Join(f.cluster(), socketName+".lock")),
		removeIfPresent(f.pidFile()),
	)
}
