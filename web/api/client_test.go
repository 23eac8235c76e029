package api_test

import (
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

// listen serves the API on a port, for other programs.
func (c client) listen() string {
	server := httptest.NewServer(c.handler)
	c.t.Cleanup(server.Close)
	return server.URL
}

// The generator and its output live in a module of their own, so that Domicile depends on neither.
func TestGeneratedClient(t *testing.T) {
	if testing.Short() {
		t.Skip("-short compiles no further programs")
	}
	c, dir := open(t), t.TempDir()
	apptest.Must(t, os.CopyFS(dir, os.DirFS("testdata/client")))
	apptest.Must(t, os.WriteFile(filepath.Join(dir, "openapi.json"), published().text, 0o600))
	run := func(args ...string) string {
		var complaints strings.Builder
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir, command.Stderr, command.Env = dir, &complaints, append(os.Environ(), "CGO_ENABLED=0") // as .ci/run has compiled
		out, err := command.Output()
		if err != nil {
			t.Fatalf("go %s: %v\n%s", args[0], err, &complaints)
		}
		return strings.TrimSpace(string(out))
	}

	run("tool", "oapi-codegen", "-package", "main", "-generate", "types,client", "-o", "generated.go", "openapi.json")
	id, read, _ := strings.Cut(run("run", "-trimpath", ".", c.listen(), c.token(account.Editor)), " ")

	if want := "Kiel 2026-03-01 version.stale"; read != want {
		t.Errorf("the client read %q, want %q", read, want)
	}
	c.get("/people/"+id).is(200, "family_name=Quill", "residences.*.address.city=Bonn Kiel")
}
