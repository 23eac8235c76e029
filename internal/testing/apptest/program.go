package apptest

import (
	"context"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Program returns the path of the real binary, with the race detector if the tests have it.
func Program(t testing.TB) string {
	t.Helper()
	binary, err := program()
	Must(t, err)
	return binary
}

// program keeps the binary in the checkout, where "go build" leaves it alone until the code changes.
var program = sync.OnceValues(func() (string, error) {
	module, err := exec.CommandContext(context.Background(), "go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("find the module: %w", err)
	}
	root := filepath.Dir(string(module))
	binary, args := filepath.Join(root, ".tools", "test", "domicile"), []string{"build", "-buildvcs=false", "-ldflags=-w"}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		binary, args = binary+"-race", append(args, "-race")
	}
	if said, err := exec.CommandContext(context.Background(), "go", append(args, "-o", binary, "domicile/cmd/domicile")...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("build the program: %w\n%s", err, said)
	}
	// go test reuses a result until a folder that the test has listed changes.
	return binary, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
})
