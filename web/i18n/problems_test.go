package i18n

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"

	"domicile/domain"
)

// sources says how problem codes are written in the code: the folders, the pattern, and the code that a match stands for.
var sources = []struct{ folders, pattern, code string }{
	{"domain commands internal/auth internal/platform/country internal/platform/dates internal/importer internal/repair", `"([a-z_]+\.[a-z_]+)"`, "$1"},
	// Here other strings look like codes: columns, and the keys of other messages.
	{"projections internal/listing web cmd", `(?:Code:|\bcode\b[\w, .]*:?=) "([a-z_]+\.[a-z_]+)"`, "$1"},
	{"commands", `\.required\("(\w+)"`, "$1.missing"},
	{"internal/platform/sheet", ` Cause = "(\w+)"`, "import.$1"},
	{"domain/request", ` Status = "(approved|declined|withdrawn)"`, "request.$1"},
}

func TestEveryProblemHasAText(t *testing.T) {
	for code, file := range raised(t) {
		for _, l := range locales() {
			if said := l.Problem(domain.Problem{Code: code}); strings.Contains(said, "⟦") || strings.Contains(said, "<no value>") {
				t.Errorf("%s raises %s, which in %s is %q", file, code, l.Language(), said)
			}
		}
	}
}

// raised returns each code with a file that raises it.
func raised(t *testing.T) map[string]string {
	t.Helper()
	codes := map[string]string{}
	for _, source := range sources {
		pattern, found := regexp.MustCompile(source.pattern), false
		for file, text := range goFiles(t, strings.Fields(source.folders)) {
			for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
				codes[string(pattern.ExpandString(nil, source.code, text, match))], found = file, true
			}
		}
		if !found {
			t.Errorf("nothing in %s matches %s", source.folders, source.pattern)
		}
	}
	maps.DeleteFunc(codes, func(code, _ string) bool { return strings.HasSuffix(code, ".json") }) // a file's name
	return codes
}

// goFiles reads the program's code below some folders of the module.
func goFiles(t *testing.T, folders []string) map[string]string {
	t.Helper()
	module, files := os.DirFS("../.."), map[string]string{}
	for _, folder := range folders {
		err := fs.WalkDir(module, folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			text, err := fs.ReadFile(module, path)
			files[path] = string(text)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}
