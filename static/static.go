// Package static holds the stylesheets, the scripts and the icon.
package static

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"sync"
)

//go:embed *.css *.js *.svg
var files embed.FS

// version changes with any file, so browsers may keep each for good.
var version = sync.OnceValue(func() string {
	sum := sha256.New()
	names, _ := fs.Glob(files, "*") // embedded files cannot fail to read
	for _, name := range names {
		data, _ := files.ReadFile(name)
		sum.Write(data)
	}
	return fmt.Sprintf("%.6x", sum.Sum(nil))
})

// URL is where [Handler] serves a file.
func URL(name string) string { return "/static/" + name + "?v=" + version() }

// Stylesheets returns their URLs in the order of the cascade.
func Stylesheets() []string {
	return []string{URL("base.css"), URL("forms.css"), URL("lists.css"), URL("person.css"), URL("imports.css"), URL("calendar.css"), URL("print.css")}
}

// Handler serves the files below /static/.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		http.ServeFileFS(w, r, files, strings.TrimPrefix(r.URL.Path, "/static/"))
	})
}
