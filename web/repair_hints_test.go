package web_test

import (
	"net/http"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/importer"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

func TestARenamingOffersACityWithALongerName(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Import(`Name;Street;Postcode;City;Country
Ada Quill;Lindenweg 1;06108;Halle (Saale);DE
Ben Ostrow;Ring 1;33790;Halle (Westf.);DE
Cleo Marsh;Lindenweg 2;59969;Hallenberg;DE`, importer.Answers{})
	c, ask := s.client(), "/repairs/rename?preview=true&country=DE&street=Lindenweg&new_street=Ahornallee&on=1.7.2026&city="
	offer := c.open(ask+"Halle").shows("Did you mean: Halle (Saale)").hides("Westf", "Hallenberg", "Quill")
	if !strings.Contains(offer.source, "city=Halle+%28Saale%29") {
		t.Error("the offer is no link")
	}
	c.open(ask + "Halle+%28Saale%29").shows("Quill").hides("Did you mean")
}

func TestBothPreviewsTellOfAnAccountThatStaysBehind(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	first := s.Import(numbered(may), importer.Answers{}).Batch
	s.employee(commands.Receipt{Person: s.personNumbered("2")})
	c := s.client()
	equal(t, "the undo's warnings", 1, strings.Count(c.open("/repairs/undo/"+first.String()).source, "This person has an account"))
	s.Repair(repair.Undo{Batch: first})
	c.preview(may).shows("With warnings 1", "The registration of number 2 was taken back, but their account remains")

	lines := strings.Split(c.open("/imports/export?format=csv").source, "\r\n")
	if !strings.Contains(lines[0], ",refused,undone") || !strings.Contains(lines[1], ",finished,3,0,0,0,0,0,3") {
		t.Errorf("the list of imports is %q", lines)
	}
}

func TestAFurtherPageOfARepairReadsOnlyItsOwnPeople(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Import(crowdIn("Lindenweg", 52), importer.Answers{})
	first := s.client().open(renameLindenweg)
	s.Send(commands.ChangeEmail{Target: commands.Target{Person: s.personNumbered("1"), Version: 1}, Email: "ada@example.org"})
	second := first.press("Next").is(http.StatusOK).shows("52 to change")
	second.press("Previous").shows("51 to change", "1 left alone")
}

func TestTheHeadcountAsAFileHasTheCountriesTotals(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Import(numbered(may), importer.Answers{})
	s.StartWorker()
	c := s.clientOf(s.user(account.Viewer))
	apptest.Eventually(t, "the report has the totals", func() bool {
		file := c.open("/reports/headcount/export?format=csv").source
		return strings.Contains(file, "people,people_in_country") && strings.Contains(file, "DE,Bonn,1,2") && strings.Contains(file, "AT,Graz,1,1")
	})
}
