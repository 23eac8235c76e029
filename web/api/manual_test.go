package api_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

// The manual's sh blocks are one script, and its text blocks are what that prints.
func TestManual(t *testing.T) {
	c := open(t)
	c.StartWorker()
	manual, err := os.ReadFile("../../docs/api.md")
	apptest.Must(t, err)
	blocks := func(language string) string {
		var all strings.Builder
		for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(manual, -1) {
			all.Write(block[1])
		}
		return all.String()
	}
	if !strings.Contains(blocks("sh"), "curl") {
		t.Fatal("the manual has no examples")
	}

	shell := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", blocks("sh"))
	// The empty home keeps a user's .curlrc out.
	shell.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "API=" + c.listen() + "/api/v1", "TOKEN=" + c.token(account.Editor)}
	printed, err := shell.CombinedOutput()
	if difference := cmp.Diff(blocks("text"), string(printed)); err != nil || difference != "" {
		t.Errorf("the examples ended with %v (-manual +printed):\n%s", err, difference)
	}
}
