package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"domicile/internal/platform/localpg"
	"domicile/internal/testing/apptest"
)

// asProgram makes the test binary run main, so that tests get real processes, signals and exit statuses.
const asProgram = "TEST_AS_DOMICILE"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	// No setting may lead a test to the developer's own register.
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "DOMICILE_") && name != "DOMICILE_POSTGRES_BIN" {
			_ = os.Unsetenv(name)
		}
	}
	apptest.Main(m)
}

type process struct {
	t        *testing.T
	cmd      *exec.Cmd
	out, err output
	ended    chan struct{}
}

type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// start runs the program in an empty folder. As in a shell, leading arguments such as NAME=value set variables.
func start(t *testing.T, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	apptest.Must(t, err)
	dir := t.TempDir()
	env := append(os.Environ(), asProgram+"=1", "DOMICILE_DATA="+filepath.Join(dir, "data"))
	for ; strings.HasPrefix(args[0], "DOMICILE_"); args = args[1:] {
		env = append(env, args[0])
	}
	p := &process{t: t, cmd: exec.CommandContext(t.Context(), self, args...), ended: make(chan struct{})}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = dir, env, &p.out, &p.err
	p.cmd.Cancel = func() error { return p.cmd.Process.Signal(syscall.SIGTERM) }
	p.cmd.WaitDelay = apptest.Patience
	apptest.Must(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // exits reads the status
		close(p.ended)
	}()
	t.Cleanup(func() { <-p.ended })
	return p
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

const killed = -1

func (p *process) exits(status int) *process {
	p.t.Helper()
	apptest.Eventually(p.t, "the program ends", p.hasEnded)
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%v: exit status %d, want %d\n%s%s", p.cmd.Args[1:], got, status, &p.out, &p.err)
	}
	return p
}

func (p *process) signal(s os.Signal) *process {
	p.t.Helper()
	apptest.Must(p.t, p.cmd.Process.Signal(s))
	return p
}

// url waits until the server listens.
func (p *process) url() string {
	p.t.Helper()
	apptest.Eventually(p.t, "the server prints its URL", func() bool { return p.hasEnded() || strings.HasSuffix(p.out.String(), "\n") })
	if p.hasEnded() {
		p.t.Fatalf("the server has ended:\n%s", &p.err)
	}
	line, _, _ := strings.Cut(p.out.String(), "\n")
	return line
}

// lastLine is the result of a subcommand that prints a link or a token.
func (p *process) lastLine() string {
	lines := strings.Split(strings.TrimSpace(p.out.String()), "\n")
	return lines[len(lines)-1]
}

// newToken is a viewer's, for the register that a flag names.
func newToken(t *testing.T, where ...string) string {
	t.Helper()
	return strings.TrimSuffix(start(t, append([]string{"token", "create", "test", "--role=viewer"}, where...)...).exits(exitOK).out.String(), "\n")
}

// get returns an answer of the server's API.
func (p *process) get(token, path string) string {
	p.t.Helper()
	request, err := http.NewRequestWithContext(p.t.Context(), http.MethodGet, p.url()+"/api/v1"+path, nil)
	apptest.Must(p.t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	return answer(p.t, http.DefaultClient, request, http.StatusOK)
}

func answer(t *testing.T, client *http.Client, request *http.Request, status int) string {
	t.Helper()
	response, err := client.Do(request)
	apptest.Must(t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	apptest.Must(t, err)
	if response.StatusCode != status {
		t.Fatalf("%s: %s, want %d\n%s", request.URL.Path, response.Status, status, body)
	}
	return string(body)
}

// dataFolder is not under t.TempDir, which PostgreSQL's account cannot enter when the tests run as root.
func dataFolder(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "domicile-test-")
	apptest.Must(t, err)
	t.Cleanup(func() {
		if postgresRuns(dir) { // a failed test has left it behind, and its last user stops it
			server, err := localpg.Open(context.WithoutCancel(t.Context()), localpg.Options{Dir: dir, Bin: os.Getenv("DOMICILE_POSTGRES_BIN")})
			apptest.Must(t, err)
			apptest.Must(t, server.Close())
		}
		apptest.Must(t, os.RemoveAll(dir))
	})
	return dir
}

func pidFile(data string) string { return filepath.Join(data, "postgres", "postmaster.pid") }

func postgresRuns(data string) bool {
	_, err := os.Stat(pidFile(data))
	return !errors.Is(err, fs.ErrNotExist)
}

func writeFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "people.csv")
	apptest.Must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

const twoPeople = "First name,Last name,Street,Postcode,City,Country,Salary\n" +
	"Ada,Okonte,Lindenweg 4,53111,Bonn,Germany,1\nJörg,Weißdorn,Ring 2,1067,Dresden,DE,2\n"
