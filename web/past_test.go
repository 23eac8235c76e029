package web_test

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

// lateMove has Ada, who was entered on 10 January. Her move of 1 March and her new name were entered on 15 June.
func lateMove(t *testing.T) (*site, commands.Receipt) {
	var days atomic.Int32
	s := serve(t, apptest.Clock(func() time.Time { return time.Date(2026, 1, 10+int(days.Load()), 12, 0, 0, 0, time.UTC) }))
	ada := s.Register("Ada", "Quill", apptest.Bonn)
	s.CatchUp()
	days.Store(156)
	ada = s.Move(ada, apptest.Kiel, "2026-03-01")
	return s, s.Send(commands.ChangeName{Target: apptest.After(ada), GivenName: "Ada", FamilyName: "Moss", On: "2026-03-01"})
}

func TestTheAddressListSaysWhichPastItShows(t *testing.T) {
	s, ada := lateMove(t)
	c := s.client()

	c.open("/addresses?known_at=15.6.2026+14:00").shows("Incomplete: this list has not yet reached 15 Jun 2026, 14:00:59 CEST")
	s.CatchUp()
	c.open("/addresses?known_at=15.6.2026").shows("It is not yet past 15 Jun 2026, 23:59:59 CEST", "Kiel")
	c.open("/addresses?on=31.3.2026").shows("Moss, Ada", "Kiel").hides("This is the past")
	then := c.open("/addresses?on=31.3.2026&known_at=31.3.2026&q=quill")
	then.shows("This is the past, as known at 31 Mar 2026, 23:59:59 CEST", "contains changes up to 31 Mar 2026, 23:59:59 CEST", "Quill, Ada", "Bonn").hides("Kiel")
	c.get(then.exportLinks()[1]).isFile().shows(",Quill,", ",Bonn,", ",2026-03-31T23:59:59")
	if link := pathOf(ada) + "?known_at=31.3.2026&on=31.3.2026"; !slices.Contains(then.links(), link) {
		t.Errorf("no link leads to %s", link)
	}
	c.get("/addresses?known_at=26.10.2025+2:30").is(http.StatusBadRequest).shows("came twice").hides("Ada")
}

func TestAPastThatHasYetToBeginSaysThatItIsIncomplete(t *testing.T) {
	s, _ := lateMove(t)
	s.Exec(`UPDATE checkpoints SET position = 0 WHERE name = 'known-addresses'; TRUNCATE known_people, known_addresses`) // as after an upgrade

	s.client().open("/addresses?known_at=31.3.2026").shows("Incomplete: this list has not yet reached 31 Mar 2026, 23:59:59 CEST").hides("Bonn")
}

func TestAPersonsPastOffersNoForms(t *testing.T) {
	s, ada := lateMove(t)
	c := s.clientOf(s.user(account.Admin))

	for query, texts := range map[string][]string{
		"?on=31.3.2026&known_at=31.3.2026": {"This is the past", "Address on 31 Mar 2026 Ada Quill Lindenweg 1"},
		"?on=31.3.2026":                    {"This is 31 Mar 2026, not today", "Address on 31 Mar 2026 Ada Moss Hafenstraße 2"},
		"?known_at=9.1.2026":               {"Not yet in the register", "first entered 10 Jan 2026"},
	} {
		for _, link := range c.open(pathOf(ada) + query).shows(texts...).links() {
			if strings.HasPrefix(link, pathOf(ada)+"/") || strings.HasPrefix(link, "/accounts/new") {
				t.Errorf("%s offers %s", query, link)
			}
		}
	}
	c.open(pathOf(ada)+"?known_at=31.3.2026").hides("Moss", "Kiel")
	c.open(pathOf(ada) + "?on=&known_at=").shows("Record a move")
	c.get(pathOf(ada) + "?known_at=soon").is(http.StatusBadRequest).shows("“soon” is not a day or a time").hides("Kiel")
}

func TestChangesAreFilteredAndTold(t *testing.T) {
	s, ada := lateMove(t)
	batch := s.Import("Name\nKim Ash\n", importer.Answers{}).Batch.String()
	c := s.clientOf(s.user(account.Viewer))

	c.open("/changes?kind=move").shows("Moss, Ada", "Before: Lindenweg 1", "After: Hafenstraße 2").hides("Registered as")
	c.open("/changes?person=" + ada.Person.String()).shows("Registered as Ada Quill").hides("Kim")
	c.open("/changes?batch=" + batch).shows("Ash, Kim").hides("Ada")
	c.open("/changes?from=10.1.2026&until=10.1.2026").shows("Registered as Ada Quill").hides("Kiel")
	c.open("/changes?account="+s.user(account.Viewer).String()).shows("No such changes", "Robin viewer")
	c.get("/changes?from=2.1.2026&until=1.1.2026").is(http.StatusBadRequest)
	c.get("/changes?person=7").is(http.StatusBadRequest)
	c.get("/changes?person=00000000-0000-0000-0000-000000000000").is(http.StatusBadRequest).hides("Ada")
}

func TestPagesOfThePastTellErasuresAndShowNothingErased(t *testing.T) {
	s, ada := lateMove(t)
	c, person := s.client(), ada.Person.String()
	s.CatchUp()

	ada = s.Send(commands.RedactAddress{Target: apptest.After(ada), Residence: s.Person(ada.Person).Timeline()[0].ID.String()})
	for _, path := range []string{"/changes", pathOf(ada) + "?known_at=31.3.2026", "/addresses?known_at=31.3.2026"} {
		c.open(path).hides("Bonn", "Lindenweg")
	}

	s.Send(commands.ErasePerson{Target: apptest.After(ada)})
	c.open("/changes?person="+person).shows("Erased person", "The person was erased").hides("Ada", "Moss", "Kiel")
	c.get(pathOf(ada) + "?known_at=31.3.2026").is(http.StatusGone).hides("Ada")
}

func TestBrowserLooksIntoThePast(t *testing.T) {
	s, _ := lateMove(t)
	s.CatchUp()
	tab := s.tab()
	tab.Open("/addresses")

	tab.Fill("As known at", "31 Mar 2026")
	tab.Press("Show")
	tab.Expect("This is the past", "Bonn")
	tab.Follow("Quill, Ada")
	tab.Expect("This is the past", "Lindenweg 1")
	tab.Follow("Back to the present")
	tab.Expect("Ada Moss", "Record a move")
}

// history needs the register of [site.fill].
func (s tour) history(person commands.Receipt) {
	past := "?on=1.1.2026&known_at=" + person.RecordedAt.UTC().Add(-4*time.Microsecond).Format(time.RFC3339Nano)
	s.visit("changes", "/changes")
	s.visit("addresses as known", "/addresses"+past)
	s.visit("person as known", pathOf(person)+past)
	s.visit("person at a bad time", pathOf(person)+"?known_at=soon")
}
