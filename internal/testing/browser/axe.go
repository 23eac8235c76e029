package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/chromedp/chromedp"
)

// axeSource looks upwards, because a test runs in its package's folder.
var axeSource = sync.OnceValues(func() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		source, err := os.ReadFile(filepath.Join(dir, ".tools", "axe-core", "axe.min.js"))
		if err == nil {
			return string(source), nil
		}
		if _, noModule := os.Stat(filepath.Join(dir, "go.mod")); noModule == nil || dir == filepath.Dir(dir) {
			return "", fmt.Errorf("run .ci/install axe-core: %w", err)
		}
		dir = filepath.Dir(dir)
	}
})

// axe leaves target-size, its one rule of WCAG 2.2, off unless asked.
const runAxe = `axe.run({ resultTypes: ["violations"], rules: { "target-size": { enabled: true } } }).then(({ violations }) =>
	violations.flatMap((rule) => rule.nodes.map((node) => rule.id + " at " + node.target + ": " + node.failureSummary)))`

// Violations returns what axe finds wrong with the page. It needs JavaScript.
func (tab *Tab) Violations() []string {
	tab.t.Helper()
	source, err := axeSource()
	tab.must("read axe", err)
	if !ask[bool](tab, "hasAxe") {
		// What the debugger evaluates is exempt from the content security policy, which stays on for the page.
		tab.do("load axe", chromedp.Evaluate[chromedp.Void](source+";undefined"))
	}
	violations, err := run(tab, chromedp.Evaluate[[]string](runAxe, chromedp.EvalAwaitPromise))
	tab.must("run axe", err)
	return violations
}
