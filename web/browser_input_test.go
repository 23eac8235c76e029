package web_test

import (
	"slices"
	"strings"
	"testing"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/browser"
)

func TestBrowserKeyboardAloneRecordsAMove(t *testing.T) {
	s := serve(t)
	s.StartWorker()
	s.Register("Ada", "Quill", apptest.Bonn)
	s.Register("Ben", "Ostrow", apptest.Ulm)
	tab := s.tab()
	enter := func() {
		tab.Type(browser.Enter)
		tab.AwaitAnswer()
	}

	tab.Open("/reports")
	tab.Type("/quill")
	enter()
	tab.ExpectExactly("tbody th", "Quill, Ada")
	tab.TabTo("Quill, Ada")
	enter()
	tab.TabTo("Skip to content")
	tab.Type(browser.Enter)
	tab.TabTo("Record a move")
	enter()

	tab.TabTo("Street and house number")
	tab.Type("Kai 2/4") // in a field, the slash is a character
	tab.TabTo("Postcode")
	tab.Type("24103")
	tab.TabTo("First day at the new address")
	tab.Type("1 Mar 2025")
	enter()

	tab.ExpectFocus("Not saved")
	tab.TabTo("Enter the city.")
	tab.Type(browser.Enter)
	tab.ExpectFocus("City")
	tab.Type("Kiel")
	enter()

	tab.ExpectFocus("Saved.")
	tab.Expect("Kai 2/4, 24103 Kiel")
}

func TestBrowserSearchesAsYouType(t *testing.T) {
	s := serve(t)
	s.Register("Jürgen", "Müßig", apptest.Bonn)
	s.Register("Mia", "Mueller", apptest.Graz)
	s.Register("Ben", "Ostrow", apptest.Bonn)
	tab := s.tab()

	tab.Open("/people")
	tab.Type("/mue")
	tab.ExpectExactly("tbody th", "Mueller, Mia", "Müßig, Jürgen")
	tab.Type(" bonn")
	tab.ExpectExactly("tbody th", "Müßig, Jürgen")
	tab.ExpectExactly("#announce", "1 person")
	tab.Type("x")
	tab.Expect("Nobody matches.")
	tab.Type(strings.Repeat(browser.Backspace, len(" bonnx")))
	tab.Choose("Country", "Austria")
	tab.ExpectExactly("tbody th", "Mueller, Mia")

	// The address bar has followed, so the result can be bookmarked.
	tab.Open(tab.Path())
	equal(t, "the search", "mue", tab.Value("Search"))
	tab.ExpectExactly("tbody th", "Mueller, Mia")

	tab.Open("/")
	tab.Type("/ostr")
	tab.ExpectExactly("#live .rows a", "Ben Ostrow")
}

func TestBrowserSearchesWithoutJavaScript(t *testing.T) {
	s := serve(t)
	s.Register("Ada", "Quill", apptest.Bonn)
	s.Register("Ben", "Ostrow", apptest.Ulm)
	tab := s.tab()
	tab.DisableJavaScript()

	tab.Open("/addresses")
	tab.Fill("Search", "ulm")
	tab.Submit("Show")

	tab.ExpectExactly("tbody th", "Ostrow, Ben")
}

func TestBrowserAddressFieldsFollowTheCountry(t *testing.T) {
	expectAddress := func(tab *browser.Tab, labels ...string) {
		tab.ExpectFields(slices.Concat(
			[]string{"Country", "Street and house number", "Additional line, such as c/o or flat"}, labels,
			[]string{"First day at the new address", "This move came before the address Lindenweg 1, 53111 Bonn", "Reason"},
		)...)
	}
	for name, script := range map[string]bool{"with JavaScript": true, "without JavaScript": false} {
		t.Run(name, func(t *testing.T) {
			s := serve(t)
			tab := s.tab()
			if !script {
				tab.DisableJavaScript()
			}
			choose := func(country string) {
				tab.Choose("Country", country)
				if !script {
					tab.Submit("Show this country’s fields")
				}
			}
			s.typeMove(tab)
			expectAddress(tab, "Postcode", "City")

			choose("United States")
			expectAddress(tab, "City", "State", "ZIP code")
			equal(t, "the ZIP code", "24103", tab.Value("ZIP code"))

			// Germany has no such field, but what was typed must not vanish.
			tab.Fill("State", "NV")
			choose("Germany")
			expectAddress(tab, "Postcode", "City", "Region")
			equal(t, "the region", "NV", tab.Value("Region"))
			s.recorded("PersonRegistered")
		})
	}
}
