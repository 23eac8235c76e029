package web_test

import (
	"net/http"
	"slices"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/match"
	"domicile/internal/testing/apptest"
	"domicile/internal/testing/declared"
	"domicile/web/i18n"
)

func (s *site) lisaQual() commands.Receipt {
	return s.Send(commands.RegisterPerson{Number: "10006", GivenName: "Lisa", FamilyName: "Qual", Address: apptest.Kiel})
}

var lisaQuahl = inKiel("given_name", "Lisa", "family_name", "Quahl", "country", "DE")

func (s tapper) duplicates(c *client) {
	s.lisaQual()
	asked := c.open("/people/new").submit(lisaQuahl...).shows("Is this 10006?")
	s.submit(asked, "accept_warnings", "true").shows("Saved.")
	s.Register("Lisa", "Kwal", apptest.Graz)
	s.Register("Lisa", "Kwal", apptest.Graz)
	s.CatchUp()
	s.submit(c.open(linkTo(c.open("/reports/duplicates"), "mark-distinct"))).shows("Saved.")
}

func TestTheFormAsksAboutADoubleAndRemembersTheAnswer(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	known, c := s.lisaQual(), s.client()

	asked := c.open("/people/new").submit(lisaQuahl...).is(http.StatusUnprocessableEntity).shows("Is this 10006? Lisa Qual", "If it is somebody else, tick").holds(lisaQuahl...)
	if !slices.Contains(asked.links(), pathOf(known)) {
		t.Error("there is no link to the known person")
	}
	s.recorded("PersonRegistered")

	asked.submit("accept_warnings", "true").is(http.StatusOK).shows("Saved.", "marked as a different person")
	s.recorded("PersonRegistered", "PersonRegistered", "MarkedDistinct")
	c.open("/reports/duplicates").shows("Nobody seems to be in the register twice.")

	c.open("/people/new").submit(append(slices.Clone(lisaQuahl), "asks", "")...).is(http.StatusOK).shows("Saved.")
	c.open("/reports/duplicates").shows("same name, same address", "similar name, same address")
}

func TestAPairIsToldApartFromTheReport(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	first, second, c := s.lisaQual(), s.Register("Lisa", "Quahl", apptest.Kiel), s.client()
	s.CatchUp()
	s.clientOf(s.user(account.Viewer)).open("/reports/duplicates").shows("Quahl, Lisa", "10006").hides("These are different people")
	report := c.open("/reports/duplicates")
	equal(t, "the link to merging", pathOf(first)+"/merge?other="+second.Person.String(), linkTo(report, "merge"))

	form := c.open(linkTo(report, "mark-distinct")).shows("Lisa Qual", "Lisa Quahl", "Hafenstraße 2")
	form.submit().is(http.StatusOK).shows("Saved.", "Nobody seems to be in the register twice.")
	c.open(linkTo(report, "mark-distinct")).shows("already marked as different people")

	c.open(linkTo(c.open(pathOf(first)), "undo")).submit().shows("may be the same person after all")
	form = c.open(linkTo(c.open("/reports/duplicates"), "mark-distinct"))
	s.Send(commands.ErasePerson{Target: apptest.After(second)})
	form.submit().is(http.StatusUnprocessableEntity).shows("not in the register, or no longer").hides("Quahl")
}

func TestThePreviewAsksAboutASimilarRow(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.lisaQual()
	preview := s.client().preview(`Number;Name;Street;Postcode;City;Country;Salary
;Lisa Quahl;Hafenstr. 2;24103;Kiel;DE;
;Eva Stein;Weg 1;53111;Bonn;DE;
;Eva Stien;Weg 1;53111;Bonn;DE;
`)

	preview.shows("The same person? Number 10006, Lisa Qual", "Name in the file", "Lisa Quahl", "The same person? Row 3")
	preview.submit("identity-2", "namesake", "identity-4", "same").imports()
	s.awaitBatches()
	s.recorded("PersonRegistered", "PersonRegistered", "MarkedDistinct", "PersonRegistered")
}

func TestEveryReasonOfAPairHasItsWords(t *testing.T) {
	reasons := declared.Read(t, "internal").Constants("internal/match", "Reason")
	if !slices.Contains(reasons, string(match.MayBeTwins)) {
		t.Fatalf("the reasons are %q", reasons)
	}
	for _, reason := range reasons {
		if key := "problem.duplicate." + reason; i18n.For("en").Text(key) == i18n.For("de").Text(key) {
			t.Errorf("%s is not worded in both languages", key)
		}
	}
}

func (s tour) duplicates() {
	s.lisaQual()
	s.Register("Lisa", "Quahl", apptest.Kiel)
	s.CatchUp()
	s.visit("duplicates", "/reports/duplicates")
	s.tab.Open("/people/" + s.Strings(`SELECT person_a || '/mark-distinct?other=' || person_b FROM duplicate_pairs`)[0])
	s.stop("different people")
}
