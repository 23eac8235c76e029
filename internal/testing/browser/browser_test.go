package browser_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"domicile/internal/testing/browser"
)

// serve has one page under a strict policy. It also shows the visitor's cookie and upload.
func serve(t *testing.T, content string) string {
	t.Helper()
	t.Parallel()
	mux := http.NewServeMux()
	mux.HandleFunc("/throws.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `throw new Error("broken script")`)
	})
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		w.Header().Set("Set-Cookie", "seen=before")
		fmt.Fprintf(w, `<!DOCTYPE html><html lang="en"><title>Test</title><main><h1>Test</h1>%s<p id="cookie">%s</p>`, content, r.Header.Get("Cookie"))
		if file, _, err := r.FormFile("file"); err == nil {
			_, _ = io.Copy(w, file)
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

// witness keeps the errors that would fail a test.
type witness struct {
	testing.TB
	errors []string
}

func (w *witness) Errorf(format string, args ...any) {
	w.errors = append(w.errors, fmt.Sprintf(format, args...))
}

func TestAFaultInTheConsoleFailsTheTest(t *testing.T) {
	for want, content := range map[string]string{
		"Content Security Policy": `<p style="color: red">Text</p>`,
		"broken script":           `<script src="/throws.js"></script>`,
		"missing.css":             `<link rel="stylesheet" href="/static/missing.css">`,
	} {
		t.Run(want, func(t *testing.T) {
			site, w := serve(t, content), &witness{TB: t}
			t.Cleanup(func() { // runs after the tab's own
				if !strings.Contains(strings.Join(w.errors, "\n"), want) {
					t.Errorf("the errors are %q", w.errors)
				}
			})
			browser.New(w, site).Open("/")
		})
	}
}

func TestTabsShareCookiesAndUsersDoNot(t *testing.T) {
	site := serve(t, "")
	first := browser.New(t, site)
	first.Open("/")

	second, stranger := first.Another(), browser.New(t, site)
	second.Open("/")
	stranger.Open("/")

	second.ExpectExactly("#cookie", "seen=before")
	stranger.ExpectExactly("#cookie", "")
}

func TestAFileIsUploadedWithoutJavaScript(t *testing.T) {
	tab := browser.New(t, serve(t, `<script src="/throws.js"></script><noscript>No script</noscript>
		<form method="post" enctype="multipart/form-data"><label>File <input type="file" name="file"></label><button>Send</button></form>`))
	path := filepath.Join(t.TempDir(), "note.txt")
	if err := os.WriteFile(path, []byte("Words from a file"), 0o600); err != nil {
		t.Fatal(err)
	}

	tab.DisableJavaScript()
	tab.Open("/")
	tab.Upload("File", path)
	tab.Submit("Send")

	tab.Expect("No script", "Words from a file")
}

func TestABadPageIsFoundOut(t *testing.T) {
	tab := browser.New(t, serve(t, `<input><pre>`+strings.Repeat("wide ", 20)+`</pre>`))
	tab.Resize(320, 600)
	tab.Open("/")

	if found := tab.Violations(); !slices.ContainsFunc(found, func(v string) bool { return strings.HasPrefix(v, "label at input") }) {
		t.Errorf("axe finds %q in a field without a label", found)
	}
	if tab.Overflow() == 0 {
		t.Error("a long line does not overflow")
	}
}
