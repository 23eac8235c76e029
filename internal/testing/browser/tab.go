package browser

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// patience is how long a step waits for what must happen. Only a failing test uses it up.
const patience = time.Minute

// Tab is one page of one user. Its steps fail the test on any error, so call them from the test's goroutine.
// An error in its console, such as a breach of the content security policy, fails the test too.
type Tab struct {
	t    testing.TB
	ctx  context.Context
	site string
}

// New opens a blank tab for a user whose cookies nobody shares. Paths are relative to site.
func New(t testing.TB, site string) *Tab {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the browser")
	}
	browser, err := chromium()
	if err != nil {
		t.Fatalf("browser: %v", err)
	}
	return open(browser, t, site, chromedp.WithNewBrowserContext())
}

// Another opens a further tab of the same user.
func (tab *Tab) Another() *Tab {
	tab.t.Helper()
	return open(tab.ctx, tab.t, tab.site)
}

func open(parent context.Context, t testing.TB, site string, options ...chromedp.ContextOption) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	t.Cleanup(closeTab)
	tab := &Tab{t: t, ctx: ctx, site: site}
	tab.must("open a tab", chromedp.Do(ctx)) // with no time limit, which would end the tab
	tab.watchConsole()
	t.Cleanup(func() {
		if t.Failed() {
			tab.Screenshot("failed")
		}
	})
	// Otherwise only the newest of all tabs has the focus.
	call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	tab.Resize(1280, 900)
	tab.Prefer(Light)
	return tab
}

// SetCookie gives the user a cookie of the site.
func (tab *Tab) SetCookie(cookie *http.Cookie) {
	tab.t.Helper()
	call(tab, network.SetCookie, network.SetCookieParams{Name: cookie.Name, Value: cookie.Value, URL: tab.site})
}

// DisableJavaScript holds for the pages that are opened from now on.
func (tab *Tab) DisableJavaScript() {
	tab.t.Helper()
	call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
}

// Resize sets the viewport, in CSS pixels.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	tab.do("resize", chromedp.EmulateViewport(width, height))
}

// Scheme is a colour scheme.
type Scheme string

// The schemes that a user can prefer.
const (
	Light Scheme = "light"
	Dark  Scheme = "dark"
)

// Prefer sets the system's colour scheme.
func (tab *Tab) Prefer(scheme Scheme) {
	tab.t.Helper()
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: string(scheme)}},
	})
}

func run[T any](tab *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func call[P, R any](tab *Tab, command cdp.Command[P, R], params P) {
	tab.t.Helper()
	_, err := run(tab, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
	tab.must(command.Method, err)
}

func (tab *Tab) do(what string, steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	_, err := run(tab, chromedp.Steps(steps...))
	tab.must(what, err)
}

func (tab *Tab) must(what string, err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatalf("%s: %v", what, err)
	}
}
