package faults_test

import (
	"bytes"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"domicile/internal/testing/apptest"
)

func TestTheGuaranteesNameTestsThatExist(t *testing.T) {
	module := os.DirFS(moduleRoot)
	var tests []byte
	apptest.Must(t, fs.WalkDir(module, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err == nil && entry.IsDir() && (path == ".git" || path == ".tools"):
			return fs.SkipDir
		case err != nil || !strings.HasSuffix(path, "_test.go"):
			return err
		}
		source, err := fs.ReadFile(module, path)
		tests = append(tests, source...)
		return err
	}))
	page, err := fs.ReadFile(module, "docs/guarantees.md")
	apptest.Must(t, err)

	for _, name := range regexp.MustCompile(`\bTest[A-Z]\w+`).FindAllString(string(page), -1) {
		if !bytes.Contains(tests, []byte("func "+name+"(")) {
			t.Errorf("there is no %s", name)
		}
	}
}
