package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"domicile/domain/account"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

// press sends a preview with the button that has a label.
func (p *page) press(label string, typed ...string) *page {
	p.t.Helper()
	for _, button := range within(p.form(), "button") {
		if textOf(button) != label {
			continue
		}
		fields, action := p.fields(typed...), attribute(p.form(), "action")
		if has(button, "formaction") {
			action = attribute(button, "formaction")
		}
		fields.Set(attribute(button, "name"), attribute(button, "value"))
		return p.send(http.MethodPost, action, fields.Encode())
	}
	p.t.Fatalf("%s has no button %q:\n%.2000s", p.path, label, textOf(p.root))
	return nil
}

func (s *site) awaitBatches() {
	apptest.Eventually(s.t, "no batch is running", func() bool { return s.Count(`SELECT count(*) FROM batches WHERE state->>'Status' = 'running'`) == 0 })
}

const renameLindenweg = "/repairs/rename?preview=true&country=DE&city=Bonn&street=Lindenweg&new_street=Ahornallee&on=1.7.2026"

func TestWhoIsLeftOutOfARenamingStaysOutOnTheNextPage(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	var file strings.Builder
	for i := range 52 {
		fmt.Fprintf(&file, "%d;Ada Quill%02d;Lindenweg %d;53111;Bonn;DE\n", i, i, i)
	}
	s.Import("Number;Name;Street;Postcode;City;Country\n"+file.String(), importer.Answers{})
	first := s.client().open(renameLindenweg).shows("Address from 1 Jul 2026", "Lindenweg 7, 53111 Bonn", "Ahornallee 7, 53111 Bonn")

	second := first.press("Next", "leave_out", s.personNumbered("7").String()).shows("Quill51", "51 to change · 1 left out")
	second.press("Rename for 51 people", "reason", strings.Repeat("a", 501)).is(http.StatusUnprocessableEntity).shows("1 left out")
	done := second.press("Rename for 51 people").is(http.StatusOK)
	s.awaitBatches()

	equal(t, "the page after a second press", done.path, second.press("Rename for 51 people").path)
	equal(t, "the renamings", 51, s.Count(`SELECT count(*) FROM events WHERE type = 'AddressRenamed'`))
	equal(t, "the version of who was left out", 1, s.Person(s.personNumbered("7")).Version())
	done.open(done.path).shows("Renamed for 51 people · 1 unchanged", "Undo this renaming")
	s.clientOf(s.user(account.Viewer)).open(done.path).hides("/repairs/undo")
}

func TestARenamingWithErrorsKeepsTheTyping(t *testing.T) {
	c := serve(t).client()

	p := c.get("/repairs/rename?preview=true&country=DE&new_street=Ahornallee").is(http.StatusUnprocessableEntity)

	p.shows("Enter the city", "Enter the street that gets the new name", "Enter a date")
	equal(t, "the new name", "Ahornallee", attribute(p.all("id=new_street")[0], "value"))
	c.open(renameLindenweg).shows("Nobody to change")
}

func TestFindingsAreCorrectedTogetherWithoutJavaScript(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Import("Number;Name;Street;Postcode;City;Country\n1;Eva Stein;Weg 5;1067;Dresden;DE\n2;Flo Neu;Weg 6;4109;Leipzig;DE\n", importer.Answers{})
	s.CatchUp()
	c := s.client()
	flo := attribute(c.open("/reports/data-quality").all("name=wording")[0], "value")

	c.get("/repairs/correct?kind=postal_code").is(http.StatusUnprocessableEntity).shows("select rows of the data-quality report")
	c.open("/repairs/correct?kind=postal_code&wording=" + flo).shows("1 selected row")
	c.open("/repairs/correct?preview=true&kind=postal_code&wording=" + flo).press("Correct 1 person").is(http.StatusOK)
	s.awaitBatches()

	equal(t, "the postcodes", []string{"04109", "1067"}, s.Strings(`SELECT postal_code FROM residences ORDER BY 1`))
	s.clientOf(s.user(account.Viewer)).open("/reports/data-quality").hides("/repairs/correct")
}
