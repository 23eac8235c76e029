// Package released_test holds what a release promises: its archive works outside
// the checkout, and it opens every register that an earlier release wrote.
package released_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"domicile/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

const (
	moduleRoot  = "../../../.."
	version     = "v0.0.0-test"
	archiveName = "domicile-" + version + "-" + runtime.GOOS + "-" + runtime.GOARCH
)

// dist packs this machine's archive once, unpacks it, and returns the folder that holds both.
var dist = sync.OnceValues(func() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(filepath.Dir(self), "dist") // go test removes that folder
	for _, command := range [][]string{
		{moduleRoot + "/.ci/dist", dir, version, runtime.GOOS + "/" + runtime.GOARCH},
		{"tar", "-C", dir, "-xzf", filepath.Join(dir, archiveName+".tar.gz")},
	} {
		if said, err := exec.CommandContext(context.Background(), command[0], command[1:]...).CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", command[0], err, said)
		}
	}
	// go test reuses a result until a folder that the test has listed changes.
	return dir, filepath.WalkDir(moduleRoot, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", ".tools"}, entry.Name()) {
			return fs.SkipDir
		}
		return err
	})
})

// program is the archive's binary, on one database.
type program struct {
	t        *testing.T
	database string
}

func (p program) command(args ...string) *exec.Cmd {
	p.t.Helper()
	dir, err := dist()
	apptest.Must(p.t, err)
	cmd := exec.CommandContext(p.t.Context(), filepath.Join(dir, archiveName, "domicile"), append(args, "--database-url", p.database)...)
	cmd.Dir = p.t.TempDir()
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "DOMICILE_") && !strings.HasPrefix(v, "DOMICILE_POSTGRES_BIN=")
	})
	return cmd
}

// try returns a subcommand's standard output. Its error holds all that it said.
func (p program) try(args ...string) (string, error) {
	p.t.Helper()
	var out, log bytes.Buffer
	cmd := p.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &log
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", args[0], err, &out, &log)
	}
	return strings.TrimSpace(out.String()), nil
}

func (p program) run(args ...string) string {
	p.t.Helper()
	out, err := p.try(args...)
	apptest.Must(p.t, err)
	return out
}

// serve runs a server until the test ends.
func (p program) serve(token string, flags ...string) client {
	p.t.Helper()
	cmd := p.command(append([]string{"serve", "--listen=127.0.0.1:0", "--log-level=warn"}, flags...)...)
	cmd.Stderr, cmd.WaitDelay = p.t.Output(), apptest.Patience
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	out, err := cmd.StdoutPipe()
	apptest.Must(p.t, err)
	apptest.Must(p.t, cmd.Start())
	p.t.Cleanup(func() { _ = cmd.Wait() }) // it reports the end of the test's context
	origin, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		p.t.Fatal("the server printed no URL:", err)
	}
	return client{p.t, strings.TrimSpace(origin), token}
}

type client struct {
	t             *testing.T
	origin, token string
}

// send follows no redirect.
func (c client) send(method, path, contentType, body string) (status int, header http.Header, content []byte) {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.origin+path, strings.NewReader(body))
	apptest.Must(c.t, err)
	request.Header.Set("Content-Type", contentType)
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	apptest.Must(c.t, err)
	defer response.Body.Close()
	content, err = io.ReadAll(response.Body)
	apptest.Must(c.t, err)
	return response.StatusCode, response.Header, content
}

// answer is what the API said.
type answer struct {
	Status int            `json:"status"`
	Body   map[string]any `json:"body"`
}

func (c client) call(method, path, body string) (a answer) {
	c.t.Helper()
	var content []byte
	a.Status, _, content = c.send(method, "/api/v1"+path, "application/json", body)
	if err := json.Unmarshal(content, &a.Body); err != nil {
		c.t.Fatalf("%s answers %d and no JSON: %s", path, a.Status, content)
	}
	return a
}

func (c client) get(path string) answer {
	c.t.Helper()
	return c.call(http.MethodGet, path, "")
}

// moveReachesReport needs January 2025 to be a month with nothing else to count.
func (c client) moveReachesReport(person string) {
	c.t.Helper()
	receipt := c.call(http.MethodPost, "/people/"+person+"/move", fmt.Sprintf(`{"version": %v, "on": "2025-01-15",
		"address": {"street": "Neuer Weg 5", "postal_code": "28195", "city": "Bremen", "country": "DE"}}`, c.get("/people/" + person).Body["version"]))
	if receipt.Status != http.StatusOK {
		c.t.Fatalf("the move is answered with %v", receipt)
	}
	want := []any{map[string]any{"month": "2025-01", "moves": 1.0}}
	settles(c.t, func() []string {
		return departures("moves", want, c.get("/reports/moves?from=2025-01-01&until=2025-01-31").Body["items"])
	})
}
