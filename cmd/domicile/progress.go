package main

import (
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress returns a function that draws a bar, and one that removes it.
// Without a terminal to draw on, long work is logged now and then.
func (c *console) progress(title string) (advance func(done, total int), remove func()) {
	file, ok := c.err.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		noted := time.Now()
		return func(done, total int) {
			if time.Since(noted) > 5*time.Second {
				noted = time.Now()
				c.log.Info(strings.ToLower(title), "done", done, "total", total)
			}
		}, func() {}
	}
	var bar *progressbar.ProgressBar
	// A bar that cannot be drawn is no reason to stop the work.
	advance = func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total,
				progressbar.OptionSetWriter(file),
				progressbar.OptionSetDescription(title),
				progressbar.OptionShowCount(),
				progressbar.OptionThrottle(100*time.Millisecond),
				progressbar.OptionClearOnFinish(),
			)
		}
		_ = bar.Set(done)
	}
	remove = func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
	return advance, remove
}
