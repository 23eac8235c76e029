package browser

import (
	"fmt"
	"slices"
	"strings"
)

// Expect waits until the page shows each text. Any run of white space on the page counts as one space.
func (tab *Tab) Expect(texts ...string) {
	tab.t.Helper()
	tab.ExpectIn("body", texts...)
}

// ExpectIn is [Tab.Expect] for the parts that a CSS selector picks.
func (tab *Tab) ExpectIn(selector string, texts ...string) {
	tab.t.Helper()
	for _, text := range texts {
		tab.Await(fmt.Sprintf("%s shows %q", selector, text), selector, func(shown []string) bool {
			return strings.Contains(strings.Join(shown, " "), text)
		})
	}
}

// ExpectExactly waits until the parts that a CSS selector picks have these texts. With none, it waits until there is no such part.
func (tab *Tab) ExpectExactly(selector string, texts ...string) {
	tab.t.Helper()
	tab.Await(fmt.Sprintf("%s is %q", selector, texts), selector, func(shown []string) bool { return slices.Equal(shown, texts) })
}

// ExpectFields waits until the page's content has fields with just these labels, in this order.
func (tab *Tab) ExpectFields(labels ...string) {
	tab.t.Helper()
	await(tab, fmt.Sprintf("the fields are %q", labels), func(shown []string) bool { return slices.Equal(shown, labels) }, "labels")
}

// ExpectFocus waits until the text of what has the focus, or its label, begins with name.
func (tab *Tab) ExpectFocus(name string) {
	tab.t.Helper()
	await(tab, fmt.Sprintf("%q has the focus", name), func(focused string) bool { return strings.HasPrefix(focused, name) }, "focused")
}

// Await waits until the result of [Tab.Texts] meets a condition.
func (tab *Tab) Await(what, selector string, holds func(texts []string) bool) {
	tab.t.Helper()
	await(tab, what, holds, "texts", selector)
}

// Texts returns what the visible parts that a CSS selector picks say right now.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return ask[[]string](tab, "texts", selector)
}

// Value returns what the field with a label holds, or the text of its chosen option.
func (tab *Tab) Value(label string) string {
	tab.t.Helper()
	return ask[string](tab, "value", label)
}

// Focused names what has the focus, by its label or its text.
func (tab *Tab) Focused() string {
	tab.t.Helper()
	return ask[string](tab, "focused")
}

// Path returns the path and query in the address bar.
func (tab *Tab) Path() string {
	tab.t.Helper()
	return ask[string](tab, "path")
}

// Overflow is how many pixels the page can be scrolled sideways.
func (tab *Tab) Overflow() int {
	tab.t.Helper()
	return ask[int](tab, "overflow")
}
