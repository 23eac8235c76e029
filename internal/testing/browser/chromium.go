// Package browser drives Chromium for tests, in the words that a user would use.
//
// A test binary has one Chromium, started on first use from PATH. Where there is none, tests fail. Only -short skips them.
package browser

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"

	"github.com/chromedp/chromedp"
)

// chromium runs until the test binary ends, which closes the pipe that controls it.
var chromium = sync.OnceValues(func() (context.Context, error) {
	program, err := findChromium()
	if err != nil {
		return nil, err
	}
	profile, err := makeProfile()
	if err != nil {
		return nil, fmt.Errorf("make a profile: %w", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program),
		chromedp.UserDataDir(profile),
		chromedp.Env("TMPDIR="+profile),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // the sandbox refuses to run as root
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
	)
	allocator, _ := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	if err := chromedp.Do(ctx); err != nil {
		return nil, fmt.Errorf("start %s: %w", program, err)
	}
	return ctx, nil
})

func findChromium() (string, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Chromium is on PATH: run .ci/install chromium")
}

// lifeline is held so that only the end of this process closes it.
var lifeline io.Closer

// makeProfile returns a folder that is removed after this process, however that ends.
func makeProfile() (string, error) {
	dir, err := os.MkdirTemp("/tmp", "domicile-browser-") // it holds a socket, whose path must be short
	if err != nil {
		return "", err
	}
	// Chromium's processes go on writing for a moment.
	sweeper := exec.CommandContext(context.Background(), "sh", "-c", `trap '' INT; read -r _; sleep 2; rm -rf "$0"`, dir)
	if lifeline, err = sweeper.StdinPipe(); err != nil {
		return "", err
	}
	if err := sweeper.Start(); err != nil {
		return "", errors.Join(err, lifeline.Close(), os.Remove(dir))
	}
	return dir, nil
}
