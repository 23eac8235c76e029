package browser

import (
	"context"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
)

const lastMessage = "the test is over"

func (tab *Tab) watchConsole() {
	ctx, stop := context.WithCancel(tab.ctx)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil || message.Text == lastMessage {
				return
			}
			if isFault(message) {
				tab.t.Errorf("the console says: %s (%s)", message, message.URL)
			}
		}
	}()
	tab.t.Cleanup(func() {
		// Messages keep their order, so all of the page's come before this one.
		if _, err := run(tab, chromedp.Evaluate[chromedp.Void](`console.debug("`+lastMessage+`")`)); err != nil {
			stop()
		}
		defer time.AfterFunc(patience, stop).Stop()
		<-done
		stop()
	})
}

// isFault lets failed requests pass, since Chromium logs every refused form as one. A static file must always load.
func isFault(m chromedp.ConsoleMessage) bool {
	if m.Source == "network" {
		return strings.Contains(m.URL, "/static/")
	}
	return m.Type == chromedp.ConsoleError || m.IsException()
}
