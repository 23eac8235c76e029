package web_test

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

var box = commands.Address{Street: "Postfach 12", PostalCode: "53001", City: "Bonn", Country: "DE"}

func (s *site) withBox() commands.Receipt {
	s.t.Helper()
	return s.Send(commands.SetPostalAddress{Target: apptest.After(s.Register("Ada", "Quill", apptest.Kiel)), Address: box, On: "2026-01-01"})
}

func (s tour) postalAddress() {
	abroad := apptest.Graz
	abroad.Extra = "c/o Familie Leitner"
	person := s.Send(commands.SetPostalAddress{Target: apptest.After(s.Register("Ida", "Lenz", apptest.Kiel)), Address: box, On: "2026-01-01"})
	s.Send(commands.SetPostalAddress{Target: apptest.After(person), Address: abroad, On: "2026-10-01", Until: "2027-03-31"})
	s.visit("person with postal addresses", pathOf(person))
	s.visit("set a postal address", pathOf(person)+"/set-postal-address")
}

func TestAPostalAddressIsShownWhereverTheRecordIs(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ada := s.withBox()
	const shown = "Postfach 12, 53001 Bonn, Germany"
	s.client().open(pathOf(s.Register("Ben", "Ostrow", apptest.Ulm))).hides("Postal address")
	s.client().open(pathOf(ada)).shows("since 1 Jan 2026 Current " + shown)
	s.client().open("/changes?kind=postal_address").shows("A postal address in Bonn was added.").hides("Registered as")

	viewer, own := s.clientOf(s.user(account.Viewer)), s.clientOf(s.employee(ada))
	viewer.open(pathOf(ada)).shows(shown).hides("-postal-address")
	viewer.get(pathOf(ada) + "/set-postal-address").is(http.StatusForbidden)
	own.open("/me").shows(shown).hides("-postal-address")
	own.open("/me/export").shows("Postal address " + shown + " since 1 Jan 2026")
	own.open("/me/export?format=json").shows(`"postal_address": { "street": "Postfach 12"`)
}

func TestThePastHasThePostalAddressAsItWasKnown(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ada, c, right := s.withBox(), s.client(), box
	right.Street = "Postfach 21"
	id := s.Person(ada.Person).PostalAddresses()[0].ID.String()
	corrected := s.Send(commands.CorrectPostalAddress{Target: apptest.After(ada), PostalAddress: id, Address: &right})
	s.CatchUp()
	then := "known_at=" + url.QueryEscape(ada.RecordedAt.Format(time.RFC3339Nano))

	c.open(pathOf(ada) + "?" + then).shows("Postfach 12").hides("Postfach 21")
	c.open("/addresses").choose("address", "postal_address")
	c.open("/addresses/export?format=csv&" + then).shows("Postfach 12").hides("Postfach 21")
	c.open("/addresses/export?format=csv").shows("Postfach 21").hides("Postfach 12")
	c.open("/addresses/export?format=csv&on=2025-12-31").shows("Hafenstraße 2").hides("Postfach")

	admin := s.clientOf(s.user(account.Admin))
	admin.open(pathOf(corrected)+"/redact-address?item="+id).shows("Postfach 12", "Postfach 21").
		submit("confirmation", s.Person(ada.Person).Numbers().Current).is(http.StatusOK).shows("Hafenstraße 2").hides("Postfach")
	c.open("/addresses/export?format=csv&" + then).shows("Hafenstraße 2").hides("Postfach")
}

func TestASecondEditorRevertsNothingOfAPostalAddress(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ada := s.withBox()
	slow := s.client().open(pathOf(ada) + "/correct-postal-address")
	s.client().open(pathOf(ada)+"/correct-postal-address").submit("postal_code", "53002", "until", "2026-12-31").is(http.StatusOK)

	slow.submit("street", "Postfach 21").is(http.StatusConflict).submit().is(http.StatusOK).
		shows("1 Jan 2026 to 31 Dec 2026 Current Postfach 21, 53002 Bonn")
}

func TestSearchFindsThePostalAddressOfTheDay(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	abroad := apptest.Graz
	abroad.Extra = "c/o Leitner"
	s.Send(commands.SetPostalAddress{Target: apptest.After(s.withBox()), Address: abroad, On: "2026-10-01"})
	s.Register("Ben", "Ostrow", apptest.Bonn)
	c := s.client()

	c.open("/people?q=postfach+quill").shows("1 person", "Found by Postfach 12, 53001 Bonn")
	c.open("/addresses?q=bonn").shows("Quill", "Ostrow")
	c.open("/people?q=kiel").shows("Quill").hides("Found by")
	c.open("/people?q=leitner").hides("Quill")
	c.open("/people?q=leitner&on=2026-10-01").shows("Found by c/o Leitner, ")
	c.open("/people?city=Bonn").shows("Ostrow").hides("Quill")
}

func TestAPlannedPostalAddressIsInTheFileOfPeopleButNotAmongTheDaysAddresses(t *testing.T) {
	s := serve(t, apptest.On("2025-12-15"))
	s.Send(commands.SetPostalAddress{Target: apptest.After(s.withBox()), Address: apptest.Graz, On: "2026-10-01"})
	c := s.client()
	c.open("/people").choose("postal_address").hides("Postfach")
	c.open("/addresses/export?format=csv&columns=all").shows("postal_street", "Quill").hides("Postfach")
	file := c.open("/people").csv()

	other := apptest.Open(t, apptest.On("2025-12-15"))
	other.Import(file, importer.Answers{})
	equal(t, "what came in", []string{"Postfach 12 2026-01-01"}, other.Strings(`SELECT street || ' ' || since FROM postal_addresses`))
	before := s.Count(`SELECT count(*) FROM events WHERE stream_kind = 'person'`)
	s.Import(file, importer.Answers{})
	equal(t, "the changes after importing it again", before, s.Count(`SELECT count(*) FROM events WHERE stream_kind = 'person'`))
}
