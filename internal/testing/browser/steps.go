package browser

import (
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Keys for [Tab.Type].
const (
	Enter     = kb.Enter
	TabKey    = kb.Tab
	Escape    = kb.Escape
	Backspace = kb.Backspace
)

// Open goes to a path of the site.
func (tab *Tab) Open(path string) {
	tab.t.Helper()
	tab.do("open "+path, chromedp.Navigate(tab.site+path))
}

// Reload loads the page again, whatever it is doing.
func (tab *Tab) Reload() {
	tab.t.Helper()
	ask[chromedp.Void](tab, "mark")
	call(tab, page.Reload, page.ReloadParams{})
	tab.AwaitAnswer()
}

// Back goes to the page before.
func (tab *Tab) Back() {
	tab.t.Helper()
	tab.do("go back", chromedp.Evaluate[chromedp.Void]("history.back()"))
}

// Fill replaces the text of the field with a label.
func (tab *Tab) Fill(label, text string) {
	tab.t.Helper()
	ask[chromedp.Void](tab, "select", label)
	call(tab, input.InsertText, input.InsertTextParams{Text: text})
}

// Choose picks an option by its text.
func (tab *Tab) Choose(label, option string) {
	tab.t.Helper()
	ask[chromedp.Void](tab, "choose", label, option)
}

// Tick clicks a checkbox or a radio button.
func (tab *Tab) Tick(label string) {
	tab.t.Helper()
	tab.do("tick "+label, tab.click("field", label))
}

// Upload picks a file for the field with a label.
func (tab *Tab) Upload(label, path string) {
	tab.t.Helper()
	field := ask[*runtime.RemoteObject](tab, "find", "field", label)
	call(tab, dom.SetFileInputFiles, dom.SetFileInputFilesParams{ObjectID: field.ObjectID, Files: []string{path}})
}

// Follow clicks the first link with a text, and waits for its page.
func (tab *Tab) Follow(link string) {
	tab.t.Helper()
	tab.do("follow "+link, tab.click("link", link))
	tab.AwaitAnswer()
}

// Press clicks a button, and does not wait for what comes of it.
func (tab *Tab) Press(button string) {
	tab.t.Helper()
	tab.do("press "+button, tab.click("button", button))
}

// DoubleClick presses a button twice, faster than any page is replaced.
func (tab *Tab) DoubleClick(button string) {
	tab.t.Helper()
	click := tab.click("button", button)
	tab.do("double-click "+button, click, click)
}

// TapTwice presses a button, and again once ready says so, while the first answer is still awaited.
func (tab *Tab) TapTwice(button string, ready <-chan struct{}) {
	tab.t.Helper()
	click := tab.click("button", button)
	tab.do("press "+button, click)
	select {
	case <-ready:
	case <-time.After(patience):
		tab.t.Fatalf("pressing %s sent nothing", button)
	}
	tab.do("press again "+button, click)
}

// SwitchLanguage clicks the link to a language or, without JavaScript, the button, and waits for the page.
func (tab *Tab) SwitchLanguage(name string) {
	tab.t.Helper()
	tab.do("switch to "+name, tab.click("language", name))
	tab.AwaitAnswer()
}

// Submit presses a button, and waits for the answer.
func (tab *Tab) Submit(button string) {
	tab.t.Helper()
	tab.Press(button)
	tab.AwaitAnswer()
}

// AwaitAnswer waits until the spinner has cleared: the last click or key has brought a new page, or the form again.
func (tab *Tab) AwaitAnswer() {
	tab.t.Helper()
	ask[bool](tab, "answered")
}

// Type sends keys one by one to whatever has the focus.
func (tab *Tab) Type(keys string) {
	tab.t.Helper()
	ask[chromedp.Void](tab, "mark")
	for _, key := range keys {
		// chromedp sends the character as an event of its own, which a page's preventDefault would not stop.
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		down.Text, down.UnmodifiedText = events[1].Text, events[1].UnmodifiedText
		call(tab, input.DispatchKeyEvent, down)
		call(tab, input.DispatchKeyEvent, up)
	}
}

// TabTo presses the tab key until a field, link or button has the focus, which must show at every stop.
func (tab *Tab) TabTo(name string) {
	tab.t.Helper()
	const most = 100
	for range most {
		tab.Type(TabKey)
		focused := tab.Focused()
		if !ask[bool](tab, "focusIsVisible") {
			tab.t.Fatalf("on the way to %q, the focus does not show on %.80q", name, focused)
		}
		if focused == name {
			return
		}
	}
	tab.t.Fatalf("the tab key does not reach %q", name)
}

func (tab *Tab) click(kind, name string) chromedp.Action[chromedp.Void] {
	tab.t.Helper()
	type point struct {
		X float64 `json:"x"`
		Y float64 `json:"y"`
	}
	at := ask[point](tab, "aim", kind, name)
	ask[chromedp.Void](tab, "mark")
	return chromedp.MouseClickXY(at.X, at.Y)
}
