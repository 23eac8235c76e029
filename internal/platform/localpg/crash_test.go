package localpg

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAKilledProgramIsNoLongerAUser(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	starter := startProgram(t, dir)
	conn := connect(t, starter.awaitURL(t))
	starter.die(t, syscall.SIGKILL)

	server := open(t, dir)

	must(t, conn.Ping(t.Context()))
	must(t, server.Close())
	wantStopped(t, dir)
}

func TestAKilledServerIsRestarted(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	starter := startProgram(t, dir)
	starter.awaitURL(t)
	server := open(t, dir)
	save(t, server.URL())
	killAndAwaitRestart := func() {
		killed := serverPID(t, dir)
		must(t, syscall.Kill(killed, syscall.SIGKILL))
		eventually(t, "another server answers", func() bool {
			pid, ok := readPID(folder(dir).pidFile())
			up, err := server.answers(t.Context())
			return ok && pid != killed && up && err == nil
		})
		wantSaved(t, server.URL())
	}

	killAndAwaitRestart() // two users notice
	starter.quit(t)
	killAndAwaitRestart()

	must(t, server.Close())
	wantStopped(t, dir)
}

// crashed returns a folder with saved data whose program and server were both killed.
func crashed(t *testing.T) string {
	t.Helper()
	dir := tempDir(t)
	starter := startProgram(t, dir)
	save(t, starter.awaitURL(t))
	starter.die(t, syscall.SIGKILL)
	must(t, syscall.Kill(serverPID(t, dir), syscall.SIGKILL))
	return dir
}

func TestOpenRecoversRightAfterBothWereKilled(t *testing.T) {
	t.Parallel()
	wantSaved(t, open(t, crashed(t)).URL())
}

// A restarted container hands out the same few process ids again.
func TestOpenRecoversWhenAnotherProgramHasTheServersID(t *testing.T) {
	t.Parallel()
	dir := crashed(t)
	f := folder(dir)
	as, err := accountFor(t.Context(), f)
	must(t, err)
	bystander := as.command(t.Context(), "sleep", "600")
	must(t, bystander.Start())
	for _, path := range []string{f.serverLock(), f.pidFile(), filepath.Join(f.cluster(), socketName+".lock")} {
		text, err := os.ReadFile(path)
		must(t, err)
		_, rest, _ := strings.Cut(string(text), "\n")
		must(t, os.WriteFile(path, fmt.Appendf(nil, "%d\n%s", bystander.Process.Pid, rest), 0o600))
	}

	server := open(t, dir)
	wantSaved(t, server.URL())
	must(t, server.Close())

	must(t, bystander.Process.Kill())
	if err := bystander.Wait(); err == nil || err.Error() != "signal: killed" {
		t.Errorf("the other program ended with %v, before the test killed it", err)
	}
}

func TestOpenRecoversFromAKillDuringSetUp(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	f := folder(dir)
	starter := startProgram(t, dir)
	eventually(t, "initdb is at work", func() bool {
		return exists(filepath.Join(f.draft(), "PG_VERSION")) || exists(f.cluster())
	})
	starter.die(t, syscall.SIGKILL)

	want(t, open(t, dir).URL(), `SELECT 1`, 1)

	if exists(f.draft()) {
		t.Error("the half-made cluster is still there")
	}
}

func TestAServerStartedByHandIsLeftAlone(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	server := open(t, dir)
	must(t, server.Close())
	postgres, err := server.installation(t.Context(), anyMajor)
	must(t, err)
	cluster := server.folder.cluster()
	pgCtl := func(args ...string) *exec.Cmd {
		return postgres.command(t.Context(), filepath.Join(postgres.bin, "pg_ctl"), append(args, "-D", cluster)...)
	}
	must(t, pgCtl("start", "-o", "--listen_addresses= --unix_socket_directories=. --port=6543").Run())
	defer func() { must(t, pgCtl("stop").Run()) }()

	wantRefusal(t, options(dir), "postmaster.pid", "already exists")
}

func TestAFailedStartQuotesTheServer(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	must(t, open(t, dir).Close())
	must(t, os.WriteFile(filepath.Join(folder(dir).cluster(), "postgresql.auto.conf"), []byte("shared_bufers = 1GB\n"), 0o600))

	wantRefusal(t, options(dir), "shared_bufers")
}
