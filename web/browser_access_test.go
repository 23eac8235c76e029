package web_test

import (
	"fmt"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/internal/apptest"
	"domicile/internal/browser"
	"domicile/web/i18n"
)

// tour stops at every kind of page, and names it.
func (s *site) tour(tab *browser.Tab, language string, stop func(name string)) {
	s.t.Helper()
	text := i18n.For(language).Text
	visit := func(name, path string) {
		tab.Open(path)
		stop(name)
	}
	visit("empty start", "/?lang="+language)
	ada := s.fill()
	for _, path := range []string{
		"/", "/people", "/addresses", "/reports", "/reports/moves", "/reports/headcount", "/reports/relocations", "/reports/data-quality", "/people/new",
	} {
		visit("page "+path, path)
	}
	visit("bad filter", "/addresses?on=soon")
	visit("error page", "/nowhere")
	visit("confirmation", pathOf(ada)+"/undo?item=7")

	tab.Open("/people?q=Schwarzenberg")
	tab.Follow("Schwarzenberg-Hohenlohe-Waldenburg, Maximiliane-Friederike")
	stop("person with long words")

	tab.Open(pathOf(ada) + "/move")
	tab.Fill(text("address.postcode"), "1")
	tab.Submit(text("move.submit"))
	tab.Expect(text("problem.street.missing"))
	stop("form with errors")

	tab.Open(pathOf(ada) + "/change-email")
	ada = s.Send(commands.ChangeNumber{Target: apptest.After(ada), Number: "0042"})
	tab.Fill(text("label.email"), "ada@example.org")
	tab.Submit(text("change-email.submit"))
	tab.Expect(text("form.meanwhile"))
	stop("conflict")

	visit("person just saved", fmt.Sprintf("%s?saved=%d", pathOf(ada), ada.Position))
}

func TestBrowserEveryKindOfPageIsAccessible(t *testing.T) {
	type look struct {
		scheme browser.Scheme
		width  int64
	}
	// Any two of language, scheme and width meet once, at half the cost of all three.
	for language, looks := range map[string][]look{
		"en": {{browser.Dark, 320}, {browser.Light, 1280}},
		"de": {{browser.Light, 320}, {browser.Dark, 1280}},
	} {
		t.Run(language, func(t *testing.T) {
			s := serve(t, apptest.On("2026-06-15"))
			tab := s.tab()

			s.tour(tab, language, func(name string) {
				for _, look := range looks {
					tab.Prefer(look.scheme)
					tab.Resize(look.width, 900)
					tab.Screenshot(name + " " + string(look.scheme))
					if violations := tab.Violations(); len(violations) > 0 {
						t.Errorf("%s, %s at %d px:\n%s", name, look.scheme, look.width, strings.Join(violations, "\n"))
					}
					if overflow := tab.Overflow(); overflow > 0 {
						t.Errorf("%s scrolls sideways by %d px at %d px", name, overflow, look.width)
					}
				}
			})
		})
	}
}
