package browser

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"time"

	"github.com/chromedp/chromedp"
)

//go:embed page.js
var pageScript string

// ask calls a function of page.js until it answers.
func ask[T any](tab *Tab, function string, args ...string) T {
	tab.t.Helper()
	return await(tab, fmt.Sprintf("%s %q", function, args), func(T) bool { return true }, function, args...)
}

// await calls a function of page.js until it gives the wanted answer. It polls
// from outside, because a page may be replaced meanwhile, or may run no timers.
func await[T any](tab *Tab, what string, wanted func(T) bool, function string, args ...string) T {
	tab.t.Helper()
	list, err := json.Marshal(append([]string{}, args...))
	tab.must(what, err)
	question := chromedp.Evaluate[T](fmt.Sprintf("(page => page.loaded() && page.%s(...%s))(%s)", function, list, pageScript))

	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		answer, err := run(tab, question)
		if err == nil && wanted(answer) {
			return answer
		}
		if time.Now().After(deadline) {
			shown, _ := run(tab, chromedp.Evaluate[string]("location.href + '\\n' + document.body.innerText")) // only a help
			tab.t.Fatalf("gave up waiting: %s\nlast answer: %.200v\nlast error: %v\n\n%.2000s", what, fmt.Sprint(answer), err, shown)
		}
	}
}
