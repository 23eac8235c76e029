package projections_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func changes(t *testing.T, a *apptest.App, q projections.ChangesQuery) projections.ChangeList {
	t.Helper()
	list, err := a.Reader.Changes(t.Context(), q)
	apptest.Must(t, err)
	return list
}

func whose(items []projections.Change) (all []string) {
	for _, c := range items {
		all = append(all, c.Record.Person().DetailsOn(today).Name.Given+strconv.Itoa(c.Version))
	}
	return all
}

func TestEveryFilterOfChangesPagesBothWays(t *testing.T) {
	a := open(t)
	clerk := do(t, a, commands.Invite{UserName: "ida", Role: "editor"}).ID
	ada, ben := a.Register("Ada", "Quill", apptest.Bonn), a.Register("Ben", "Ostrow", apptest.Ulm)
	target := apptest.After(ada)
	target.Actor = clerk
	moved := a.Send(commands.MovePerson{Target: target, Address: apptest.Kiel, On: "2026-03-01"})
	home := a.Person(ada.Person).Timeline()[1].ID.String()
	ada = a.Send(commands.CorrectMoveDate{Target: apptest.After(moved), Residence: home, On: "2026-03-02"})
	ada = a.Send(commands.CorrectAddress{Target: apptest.After(ada), Wording: home, Address: apptest.Graz})
	a.Send(commands.CorrectMoveDate{Target: apptest.After(ada), Residence: home, On: "2026-03-03"})
	batch := a.Import("Name\nKim Ash\n", importer.Answers{}).Batch

	for q, want := range map[projections.ChangesQuery]string{
		{}:                                      "Kim1 Ada5 Ada4 Ada3 Ada2 Ben1 Ada1",
		{Person: ben.Person}:                    "Ben1",
		{Search: "ost be"}:                      "Ben1",
		{Search: "?"}:                           "",
		{Batch: batch}:                          "Kim1",
		{Kind: "correction"}:                    "Ada5 Ada4 Ada3",
		{Kind: "erasure"}:                       "",
		{Until: ben.RecordedAt}:                 "Ben1 Ada1",
		{From: ada.RecordedAt}:                  "Kim1 Ada5 Ada4",
		{Until: time.Unix(0, 0)}:                "",
		{From: ada.RecordedAt.AddDate(1, 0, 0)}: "",
		{From: ben.RecordedAt.Add(time.Nanosecond), Until: moved.RecordedAt}: "Ada2",
		{Account: uuid.NullUUID{UUID: clerk, Valid: true}}:                   "Ada2",
		{Account: uuid.NullUUID{Valid: true}, Search: "quill"}:               "Ada5 Ada4 Ada3 Ada1",
		{Kind: "correction", Until: ada.RecordedAt, OldestFirst: true}:       "Ada3 Ada4",
	} {
		q.Limit = 1
		page := changes(t, a, q)
		forwards := whose(page.Items)
		for page.Next != "" {
			q.After = page.Next
			page = changes(t, a, q)
			forwards = append(forwards, whose(page.Items)...)
		}
		backwards := whose(page.Items)
		for q.After = ""; page.Previous != ""; {
			q.Before = page.Previous
			page = changes(t, a, q)
			backwards = append(whose(page.Items), backwards...)
		}
		var exported []projections.Change
		_, err := projections.AllChangedValues(q).Each(t.Context(), a.Reader, func(v projections.ChangedValue, _ projections.Freshness) error {
			exported = append(exported, v.Change)
			return nil
		})
		apptest.Must(t, err)
		for _, got := range [][]string{forwards, backwards, slices.Compact(whose(exported))} {
			wantList(t, q, got, strings.Fields(want)...)
		}
	}
}

func TestAChangeSetsOldBesideNew(t *testing.T) {
	a := open(t)
	var ada commands.Receipt
	gives := func(c commands.Command, want ...string) {
		t.Helper()
		ada = a.Send(c)
		var got []string
		for _, d := range changes(t, a, projections.ChangesQuery{}).Items[0].Differences() {
			got = append(got, strings.TrimSuffix(fmt.Sprintf("%s %s>%s %s", d.Field, d.Old, d.New, d.From), " 0000-00-00"))
		}
		wantList(t, c.Name(), got, want...)
	}
	on := func() commands.Target { return apptest.After(ada) }

	gives(commands.RegisterPerson{Number: "7", FamilyName: "Quill", Address: apptest.Bonn},
		"number >7", "family_name >Quill", "street >Lindenweg 1", "postal_code >53111", "city >Bonn", "country >DE")
	next := apptest.Bonn
	next.Street = "Ring 2"
	gives(commands.MovePerson{Target: on(), Address: next, On: "2026-03-01"}, "street Lindenweg 1>Ring 2 2026-03-01")
	home := a.Person(ada.Person).Timeline()[1].ID.String()
	next.Street = "Ring 20"
	gives(commands.CorrectAddress{Target: on(), Wording: home, Address: next}, "street Ring 2>Ring 20 2026-03-01")
	gives(commands.CorrectMoveDate{Target: on(), Residence: home, On: "2026-02-01"}, "since 2026-03-01>2026-02-01 2026-02-01")
	gives(commands.RetractMove{Target: on(), Residence: home}, "street Ring 20>Lindenweg 1 2026-02-01")
	gives(commands.ChangeName{Target: on(), FamilyName: "Moss", On: "2026-09-01"}, "family_name Quill>Moss 2026-09-01")
	gives(commands.EndEmployment{Target: on(), On: "2026-12-31"}, "left_on >2026-12-31 2026-12-31")
	gives(commands.RetractRegistration{Target: on()}, "registered true>false")
	gives(commands.ErasePerson{Target: on()})
}

func TestEveryEventIsOfAKind(t *testing.T) {
	for _, e := range eventstore.PersonEvents() {
		c := projections.Change{Version: 1, Record: projections.Chronicle{History: domain.History{Changes: []domain.Change{{Event: e}}}}}
		if !slices.Contains(projections.ChangeKinds(), c.Kind()) {
			t.Errorf("no filter finds %s", e.Type())
		}
	}
}
