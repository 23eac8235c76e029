package faults_test

import (
	"context"
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"domicile/internal/testing/apptest"
)

// machine runs the real processes of one test. They share a folder and a process group of their own.
type machine struct {
	t     testing.TB
	dir   string
	group int
}

// watchdogScript leads the group. It waits for the end of its input, which comes even if the test binary panics.
const watchdogScript = `read -r _; rm -rf "$1"; kill -KILL -$$`

func newMachine(t testing.TB) *machine {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "domicile-faults-") // the test's own folder is too long for a socket
	apptest.Must(t, err)
	apptest.Must(t, os.Chmod(dir, 0o711)) // under root, PostgreSQL's account passes through

	watchdog := exec.CommandContext(context.WithoutCancel(t.Context()), "/bin/sh", "-c", watchdogScript, "watchdog", dir)
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := watchdog.StdinPipe()
	apptest.Must(t, err)
	apptest.Must(t, watchdog.Start())
	t.Cleanup(func() {
		_ = lifeline.Close()
		_ = watchdog.Wait() // it ends by its own signal
	})
	return &machine{t: t, dir: dir, group: watchdog.Process.Pid}
}

// folder makes one that only its owner can enter, since no server in it asks for a password. nil is the current user.
func (m *machine) folder(owner *syscall.Credential) string {
	m.t.Helper()
	dir, err := os.MkdirTemp(m.dir, "")
	apptest.Must(m.t, err)
	if owner != nil {
		apptest.Must(m.t, os.Chown(dir, int(owner.Uid), int(owner.Gid)))
	}
	return dir
}

// process is a program that can be harmed and started again. Only the test's goroutine may do so.
type process struct {
	*machine
	args   []string
	as     *syscall.Credential
	ending syscall.Signal // stops it at the end of the test
	output string         // a file, which holds all its lives

	cmd   *exec.Cmd
	since int // where this life's output begins
	ended chan struct{}
}

// internalError finds a request that ended in status 500, and the line before it, which gives the cause.
var internalError = regexp.MustCompile(`.*\n.* status=500 .*\n`)

func (m *machine) spawn(as *syscall.Credential, ending syscall.Signal, args ...string) *process {
	m.t.Helper()
	p := &process{machine: m, args: args, as: as, ending: ending, output: filepath.Join(m.dir, rand.Text()+".log")}
	p.launch()
	m.t.Cleanup(func() {
		p.stop(p.ending)
		said := p.allSaid()
		if strings.Contains(said, "DATA RACE") || strings.Contains(said, "panic: ") {
			m.t.Errorf("%v has a race or a panic:\n%s", args, said)
		} else if m.t.Failed() {
			m.t.Logf("%v said last:\n%s%s", args, said[max(0, len(said)-3000):], strings.Join(internalError.FindAllString(said, 5), ""))
		}
	})
	return p
}

func (p *process) launch() {
	p.t.Helper()
	output, err := os.OpenFile(p.output, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	apptest.Must(p.t, err)
	defer func() { _ = output.Close() }()

	cmd, ended := exec.CommandContext(context.WithoutCancel(p.t.Context()), p.args[0], p.args[1:]...), make(chan struct{})
	// No setting may lead a test to the developer's own register.
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "DOMICILE_") || strings.HasPrefix(v, "PG")
	}), "LC_ALL=C", "GORACE=atexit_sleep_ms=0")
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.dir, output, output
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: p.group, Credential: p.as}
	p.since = len(p.allSaid())
	apptest.Must(p.t, cmd.Start())
	p.cmd, p.ended = cmd, ended
	go func() {
		_ = cmd.Wait() // exits reads the status
		close(ended)
	}()
}

func (p *process) allSaid() string {
	p.t.Helper()
	text, err := os.ReadFile(p.output)
	apptest.Must(p.t, err)
	return string(text)
}

func (p *process) said() string { return p.allSaid()[p.since:] }

// says waits for some words from a process that must keep running.
func (p *process) says(words string) {
	p.t.Helper()
	apptest.Eventually(p.t, "a process says "+words, func() bool { return p.hasEnded() || strings.Contains(p.said(), words) })
	if p.hasEnded() {
		p.t.Fatalf("%v has ended:\n%s", p.args, p.said())
	}
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// exits waits for the end, and returns what the process said.
func (p *process) exits(status int) string {
	p.t.Helper()
	apptest.Eventually(p.t, "a process ends", p.hasEnded)
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%v: exit status %d, want %d\n%s", p.args, got, status, p.said())
	}
	return p.said()
}

func (p *process) freeze() { apptest.Must(p.t, p.cmd.Process.Signal(syscall.SIGSTOP)) }
func (p *process) thaw()   { apptest.Must(p.t, p.cmd.Process.Signal(syscall.SIGCONT)) }

// stop does nothing to a process that has ended.
func (p *process) stop(signal syscall.Signal) {
	p.t.Helper()
	_ = p.cmd.Process.Signal(signal)
	_ = p.cmd.Process.Signal(syscall.SIGCONT)
	apptest.Eventually(p.t, "a process ends", p.hasEnded)
}

// kill is kill -9, of a process that must not have died by itself.
func (p *process) kill() {
	p.t.Helper()
	if p.hasEnded() {
		p.t.Fatalf("%v has ended by itself:\n%s", p.args, p.said())
	}
	p.stop(syscall.SIGKILL)
}
