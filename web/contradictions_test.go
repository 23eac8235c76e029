package web_test

import (
	"net/http"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

const strayWords = "“80331 Hamburg” may be a slip: several other addresses with this postcode are in München."

func (s *site) settleInMunich(people int) {
	for range people {
		s.Register("Eva", "Stein", commands.Address{Street: "Isarweg 3", PostalCode: "80331", City: "München", Country: "DE"})
	}
}

func inHamburg(more ...string) []string {
	return append([]string{"street", "Kai 2", "postal_code", "80331", "city", "Hamburg"}, more...)
}

func asksAboutAustin(form *page, typed ...string) {
	form.t.Helper()
	fields := form.fields(append(typed, "country", "US", "street", "1 Elm St", "city", "Austin", "postal_code", "10001")...)
	fields.Set("region", "TX")
	form.send(http.MethodPost, form.path, fields.Encode()).is(http.StatusUnprocessableEntity).shows("The postcode 10001 is not in TX.")
}

func TestAFormAsksAboutAnAddressThatContradictsItself(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	s.settleInMunich(3)
	ada, c := s.Register("Ada", "Quill", apptest.Bonn), s.client()
	events := s.Events()

	asksAboutAustin(c.open("/people/new"), "family_name", "Marsh")
	asked := c.open(pathOf(ada) + "/move").submit(inHamburg("on", "1 Mar 2026")...).is(http.StatusUnprocessableEntity).shows(strayWords)
	equal(t, "the number of events", events, s.Events())
	person := asked.submit("accept_warnings", "true").is(http.StatusOK).shows("80331 Hamburg")

	c.open(linkTo(person, "correct-address")).submit("street", "Kai 20").is(http.StatusOK).shows("Saved.")
	c.open("/reports/data-quality?kind=city").shows("Quill, Ada", strayWords)
	c.open("/reports/data-quality?kind=city&country=AT").hides("Quill")
	c.open("/reports/data-quality?kind=city_spelling").hides("Quill")
}

func TestAnEmployeeLearnsNothingFromWhereColleaguesLive(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	s.settleInMunich(3)
	form, office := s.clientOf(s.employee(s.Register("Ben", "Ostrow", apptest.Ulm))).open("/me/request-move"), s.client()

	asksAboutAustin(form, "on", "1 Jul 2026")
	form.submit(inHamburg("on", "1 Jul 2026")...).is(http.StatusOK).shows("with the personnel office").hides("München")

	asked := office.open(linkTo(office.open("/requests"), "approve")).submit().is(http.StatusUnprocessableEntity).shows(strayWords)
	asked.submit("accept_warnings", "true").is(http.StatusOK).shows("Saved.")
}

func TestAnImportWarnsOfContradictionsAndGoesOn(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.settleInMunich(1)
	const file = "Name;Street;Postcode;City;State;Country\nA Ash;Weg 1;80331;München;;DE\nB Birch;Weg 2;80331;Muenchen;;DE\n" +
		"C Cole;Kai 2;80331;Hamburg;;DE\nD Dunn;1 Elm St;10001;Austin;TX;US\n"
	c := s.client()
	preview := c.upload("staff.csv", file).step("columns", "field=name&field=street&field=postal_code&field=city&field=region&field=country")
	preview.shows(strayWords, "The postcode 10001 is not in TX.").press("Import 4 people").is(http.StatusOK)
	s.awaitBatches()
	s.CatchUp()

	spelling := c.open("/reports/data-quality").shows("“Muenchen” is spelled “München” in other addresses.", "All other spellings (1)")
	c.open(linkTo(spelling, "correct")).shows("One spelling for all")
	c.open("/repairs/correct?preview=true&kind=city_spelling&all=true").shows("80331 Muenchen", "80331 München").press("Correct 1 person").is(http.StatusOK)
	s.awaitBatches()
	s.CatchUp()
	c.open("/reports/data-quality").shows(strayWords).hides("Muenchen")
}

func (s tour) contradictions() {
	s.settleInMunich(3)
	s.Register("Flo", "Neu", commands.Address{Street: "Isarweg 4", PostalCode: "80469", City: "MUENCHEN", Country: "DE"})
	s.Register("Gus", "Vale", commands.Address{Street: "Kai 2", PostalCode: "80331", City: "Hamburg", Country: "DE"})
	s.Register("Ida", "Dunn", commands.Address{Street: "1 Elm St", PostalCode: "10001", City: "Austin", Region: "TX", Country: "US"})
	s.CatchUp()
	s.visit("contradictions", "/reports/data-quality")
	s.visit("one spelling", "/repairs/correct?kind=city_spelling&all=true")
}
