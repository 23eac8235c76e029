package main

import (
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

func TestBackupAndRestoreBetweenPrivateAndOwnDatabases(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Register("Ada", "Okonte", apptest.Bonn)
	file, data := filepath.Join(t.TempDir(), "register.backup"), dataFolder(t)

	contains(t, start(t, "backup", file, "--database-url", a.URL).exits(exitOK).err.String(), "Backed up 1 event,")
	if info, err := os.Stat(file); err != nil || info.Mode() != 0o600 {
		t.Errorf("the file is %v, %v", info, err)
	}
	contains(t, start(t, "restore", file, "--data", data).exits(exitOK).out.String(), "Restored 1 event,", "sign in again")
	contains(t, start(t, "restore", file, "--data", data).exits(exitFailure).err.String(), "already holds data")

	piped, target := writeFile(t, start(t, "backup", "-", "--data", data).exits(exitOK).out.String()), testdb.Empty(t)
	start(t, "restore", piped, "--database-url", target).exits(exitOK)
	contains(t, start(t, "export", "people", "--database-url", target).exits(exitOK).out.String(), "Okonte")
	if postgresRuns(data) {
		t.Error("the private PostgreSQL still runs")
	}
}

func TestRestoreOfAWrongFileMakesNoDataFolder(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "data")
	for file, complaint := range map[string]string{writeFile(t, twoPeople): "cut short", t.TempDir(): "plain file", "missing": "no such file"} {
		contains(t, start(t, "restore", file, "--data", data).exits(exitFailure).err.String(), complaint)
	}
	contains(t, start(t, "restore", "-", "--data", data).exits(exitUsage).err.String(), "name a file")
	whole := writeFile(t, string(apptest.Backup(t, testdb.New(t))))
	contains(t, start(t, "restore", whole, "--data", data, "--postgres-bin", t.TempDir()).exits(exitFailure).err.String(), "pg_restore")
	if _, err := os.Stat(data); err == nil {
		t.Error("the folder was made")
	}
}

func TestAnUnfinishedBackupLeavesTheLastOne(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Register("Ada", "Okonte", apptest.Bonn)
	const last = "the last backup"
	file := writeFile(t, last)
	beside := func() []string {
		parts, err := filepath.Glob(filepath.Join(filepath.Dir(file), ".*"))
		apptest.Must(t, err)
		return parts
	}
	stalled := func() *process {
		p := start(t, "backup", file, "--database-url", a.URL, "--postgres-bin", a.WrapTools(`while echo half; do sleep 0.1; done`))
		apptest.Eventually(t, "the backup has begun", func() bool {
			parts := beside()
			if len(parts) == 0 {
				return false
			}
			info, err := os.Stat(parts[0])
			return err == nil && info.Size() > 0
		})
		return p
	}

	contains(t, stalled().signal(syscall.SIGTERM).exits(exitFailure).err.String(), "interrupted")
	contains(t, start(t, "backup", file, "--database-url", testdb.New(t)).exits(exitFailure).err.String(), "this register is empty")
	if parts := beside(); len(parts) > 0 {
		t.Errorf("left behind: %v", parts)
	}
	stalled().signal(syscall.SIGKILL).exits(killed)

	if text, err := os.ReadFile(file); err != nil || string(text) != last {
		t.Errorf("the file holds %q, %v", text, err)
	}
	if runtime.GOOS == "linux" { // only it has this device
		contains(t, start(t, "backup", "/dev/full", "--database-url", a.URL).exits(exitFailure).err.String(), "no space left")
	}
}
