package browser

import (
	"os"
	"path/filepath"
	"regexp"

	"github.com/chromedp/chromedp"
)

var unsafeInFileName = regexp.MustCompile(`\W+`)

// Screenshot saves the whole page into the folder DOMICILE_SCREENSHOTS, if that is set. A failed test leaves one unasked.
func (tab *Tab) Screenshot(name string) {
	tab.t.Helper()
	dir := os.Getenv("DOMICILE_SCREENSHOTS")
	if dir == "" {
		return
	}
	const lossless = 100
	picture, err := run(tab, chromedp.FullScreenshot(lossless))
	tab.must("take a screenshot", err)
	tab.must("make the folder for screenshots", os.MkdirAll(dir, 0o755))
	file := unsafeInFileName.ReplaceAllString(tab.t.Name()+" "+name, "-") + ".png"
	tab.must("save a screenshot", os.WriteFile(filepath.Join(dir, file), picture, 0o644))
}
