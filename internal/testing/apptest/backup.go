package apptest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"domicile/internal/backup"
	"domicile/internal/platform/localpg"
)

// Database names one of the tests' databases for a backup or a restore.
func Database(url string) backup.Database {
	return backup.Database{URL: url, Bin: os.Getenv("DOMICILE_POSTGRES_BIN")}
}

// Backup returns the content of a backup file.
func Backup(t testing.TB, url string) []byte {
	t.Helper()
	var file bytes.Buffer
	_, err := backup.Write(t.Context(), Database(url), &file)
	Must(t, err)
	return file.Bytes()
}

// Restore checks the content of a backup file, and restores it.
func Restore(t testing.TB, content []byte, to backup.Database) error {
	file, err := backup.Check(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return err
	}
	return backup.Restore(t.Context(), file, to)
}

// WrapTools returns a folder of the tools that suit this register. Each is a shell script
// that runs body with $tool set to its name, and $real to the true program.
func (a *App) WrapTools(body string) string {
	a.t.Helper()
	major := a.Count(`SELECT current_setting('server_version_num')::int / 10000`)
	clients, err := localpg.FindClients(a.t.Context(), Database("").Bin, major)
	Must(a.t, err)
	dir := a.t.TempDir()
	for _, tool := range []string{"pg_dump", "pg_restore", "psql"} {
		script := fmt.Sprintf("#!/bin/sh\ntool=%s real='%s'\n[ \"$1\" = --version ] && exec \"$real\" \"$1\"\n%s\n", tool, filepath.Join(clients.Dir, tool), body)
		// A file that another test's child inherits while it is open for writing cannot be run.
		syscall.ForkLock.RLock()
		err := os.WriteFile(filepath.Join(dir, tool), []byte(script), 0o700)
		syscall.ForkLock.RUnlock()
		Must(a.t, err)
	}
	return dir
}
