package released_test

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	apptest.Must(t, err)
	return content
}

func TestArchiveIsComplete(t *testing.T) {
	t.Parallel()
	dir, err := dist()
	apptest.Must(t, err)

	want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(read(t, dir, archiveName+".tar.gz")), archiveName)
	if got := string(read(t, dir, "SHA256SUMS")); got != want {
		t.Errorf("the sums are %q, want %q", got, want)
	}
	for _, name := range []string{"README.md", "docs/operations.md", "internal/platform/country/NOTICE.md"} {
		if !slices.Equal(read(t, dir, archiveName, name), read(t, moduleRoot, name)) {
			t.Errorf("%s is not the checkout's", name)
		}
	}
	build, err := buildinfo.ReadFile(filepath.Join(dir, archiveName, "domicile"))
	apptest.Must(t, err)
	for _, setting := range []debug.BuildSetting{{Key: "CGO_ENABLED", Value: "0"}, {Key: "-trimpath", Value: "true"}} {
		if !slices.Contains(build.Settings, setting) {
			t.Errorf("the binary was built without %v", setting)
		}
	}
	notices := string(read(t, dir, archiveName, "NOTICES.txt"))
	for _, module := range build.Deps {
		if !strings.Contains(notices, "== "+module.Path+"@") {
			t.Errorf("the notices lack %s", module.Path)
		}
	}
}

func TestArchiveDoesTheMainJob(t *testing.T) {
	t.Parallel()
	p := program{t, testdb.Empty(t)}
	if got := p.run("version"); !strings.HasPrefix(got, "domicile "+version+" ") {
		t.Errorf("the version is %q", got)
	}
	file := filepath.Join(t.TempDir(), "people.csv")
	apptest.Must(t, os.WriteFile(file, []byte("Number,Name,Street,Postcode,City,Country\n1,Ada Quill,Lindenweg 1,53111,Bonn,DE\n"), 0o600))
	p.run("import", file)

	c := p.serve(p.run("token", "create", "script", "--role=editor"), "--time-zone=Pacific/Auckland")

	c.moveReachesReport(idsOf(c.get("/people"))[0])
	for _, path := range []string{"/login", "/static/icon.svg"} {
		if status, _, _ := c.send(http.MethodGet, path, "", ""); status != http.StatusOK {
			t.Errorf("%s answers %d", path, status)
		}
	}
}

func idsOf(list answer) (ids []string) {
	for _, item := range list.Body["items"].([]any) {
		ids = append(ids, item.(map[string]any)["id"].(string))
	}
	return ids
}
