package web_test

import (
	"net/http"
	"slices"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

// merging cannot be part of a career, since it takes two. This file uses its form, and tells its events.
var merging = []step{
	{command: "merge", event: "PersonMerged"}, {event: "MergedAway"}, {event: "MergeUndone"}, {event: "MergedBack"}, {event: "MergeBlanked"},
}

func (s *site) double() (kept, other commands.Receipt) {
	kept = s.Send(commands.RegisterPerson{Number: "701", GivenName: "Lea", FamilyName: "Wendt", Department: "Sales", HiredOn: "2015-04-01", Address: apptest.Bonn})
	other = s.Send(commands.RegisterPerson{Number: "702", GivenName: "Leah", FamilyName: "Wendt", Email: "lea@example.org", Address: apptest.Kiel})
	return kept, s.Send(commands.Transfer{Target: apptest.After(other), Department: new("Legal"), On: "2027-01-01"})
}

func mergePath(kept, other commands.Receipt) string {
	return pathOf(kept) + "/merge?other=" + other.Person.String()
}

func (s tapper) merge(c *client) {
	s.submit(c.open(mergePath(s.double())), "since."+s.Strings(`SELECT data->>'residence' FROM events WHERE data->>'number' = '702'`)[0], "2024-01-01").shows("Saved.")
}

func (s tour) merge() {
	kept, other := s.double()
	s.visit("choose a second record", pathOf(kept)+"/merge")
	s.visit("merge", mergePath(kept, other))
}

func TestAClerkMergesTwoRecordsAndUndoesThat(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	kept, other := s.double()
	s.employee(other)
	s.Do(commands.PlaceHold{HoldTarget: commands.HoldTarget{Person: other.Person, Options: commands.Options{Reason: "Audit"}}})
	_, err := s.Commands.CloseHandover(t.Context(), commands.CloseHandover{Through: "2026-04-30"})
	apptest.Must(t, err)
	c, admin := s.client(), s.clientOf(s.user(account.Admin))
	since := "since." + s.Person(other.Person).Timeline()[0].ID.String()

	choose := c.open(linkTo(c.open(pathOf(kept)), "merge")).shows("Personnel number of the second record").path
	c.get(choose + "?number=999").is(http.StatusUnprocessableEntity).shows("999")
	c.get(choose + "?number=701").is(http.StatusUnprocessableEntity).shows("this very record")
	form := c.open(choose+"?number=702").holds("from:given_name", "survivor", "from:email", "other").
		shows("Two different addresses have no first day", "keeps its password", "tells payroll to remove 702").hides("legal hold passes")
	admin.open(form.path).shows("legal hold passes")
	equal(t, "whether a link swaps them", true, slices.Contains(form.links(), mergePath(other, kept)))
	c.open(form.path+"&"+since+"=2024-01-01").holds(since, "2024-01-01").shows("since 1 Jan 2024").hides("no first day")

	form = form.submit("from:given_name", "other").is(http.StatusUnprocessableEntity).shows("no first day")
	form = form.submit(since, "soon").is(http.StatusUnprocessableEntity).holds(since, "soon", "from:given_name", "other")
	s.Send(commands.ChangeEmail{Target: apptest.After(other), Email: "leah@example.org"})
	form = form.submit(since, "2024-01-01").is(http.StatusConflict).shows("Changed in 702 in the meantime").holds(since, "2024-01-01", "from:given_name", "other")
	form.submit().is(http.StatusOK).shows("Saved.", "Leah Wendt", "leah@example.org", "Hafenstraße 2", "A second record of this person was merged")

	away := c.open(pathOf(other)).shows("is on no list", "Leah Wendt · 701", "Registered as Leah Wendt, number 702").hides("entered by mistake")
	c.open(pathOf(other) + "/move").shows("Go on with that one").hides("Record the move")
	c.open(mergePath(kept, other)).shows("has been merged since").hides("Merge the two records")
	c.open("/handovers/preview?through=2026-05-31").shows("Removed: entered twice", "Merged into")
	c.open(pathOf(kept) + "/export?format=html").shows("History of the merged record 702")

	c.open(linkTo(away, "undo")).submit().is(http.StatusOK).shows("Saved.", "stands by itself again").hides("is on no list")
	c.open(pathOf(kept)).shows("separated from this one again", "Lea Wendt")
	s.Do(commands.LiftHold{HoldTarget: commands.HoldTarget{Person: other.Person, Options: commands.Options{Reason: "Over"}}})
	s.Send(commands.ErasePerson{Target: commands.Target{Person: other.Person, Version: s.Person(other.Person).Version()}})
	c.open(pathOf(kept)).shows("What a mistaken merge had copied").hides("leah@example.org", "Hafenstra")
}

func TestWhatAMergeTookBackIsShownAsItself(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	kept, other := s.double()
	kept = s.Send(commands.Transfer{Target: apptest.After(kept), Department: new("Stores"), On: "2026-09-01"})
	planned := s.Person(kept.Person).Assignments()[1].ID.String()
	s.Send(commands.MergePeople{Target: apptest.After(kept), Other: other.Person.String(), OtherVersion: other.Version, Without: []string{planned}})
	s.client().open(pathOf(kept)).shows("Taken back", "Hafenstraße 2, 24103 Kiel, Germany Address", "Stores").hides("none Former numbers")
}
