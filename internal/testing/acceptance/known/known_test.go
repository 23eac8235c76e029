// Package known_test shows that the address list "as known at" an instant is a replay of the log cut at that instant.
//
// For a longer search, pass -rapid.seed.
package known_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// answer is what the list of the day said to a query, right after a command.
type answer struct {
	query projections.DirectoryQuery
	items []projections.Entry
}

func TestAsKnownAtIsAReplayCutAtThatInstant(t *testing.T) {
	for round := range 3 {
		t.Run(fmt.Sprint("round ", round), func(t *testing.T) {
			t.Parallel()
			o := newOffice(t, round)
			var given []answer
			for len(given) < 70 {
				receipt, err := o.Commands.Send(t.Context(), o.anyCommand())
				if _, refused := errors.AsType[domain.Refusal](err); refused {
					continue
				}
				apptest.Must(t, err)
				if !slices.Contains(o.people, receipt.Person) {
					o.people = append(o.people, receipt.Person)
				}
				query := o.anyQuery()
				items := o.list(query)
				query.KnownAt = receipt.RecordedAt
				given = append(given, answer{query, items})
				if o.dice.IntN(8) == 0 {
					o.CatchUp() // the worker meets the log in stretches of any length
				}
			}
			o.CatchUp()

			// Search, filters and sorts give what they gave then.
			for _, then := range given {
				if diff := cmp.Diff(then.items, o.list(then.query)); diff != "" {
					t.Fatalf("%+v (-then +as known then):\n%s", then.query, diff)
				}
			}
			o.compareWithCutReplays()

			o.Send(commands.ErasePerson{Target: o.target(o.people[0])})
			for _, id := range o.people[1:] {
				if p := o.Person(id); len(p.Timeline()) > 0 {
					o.Send(commands.RedactAddress{Target: o.target(id), Residence: pick(o, p.Timeline()...).ID.String()})
				}
			}
			o.CompareWithReplay()
			o.compareWithCutReplays()
		})
	}
}

// compareWithCutReplays looks at each event's instant, and 1 µs before it.
func (o *office) compareWithCutReplays() {
	histories, err := o.histories()
	apptest.Must(o.t, err)
	byPerson, rows := cmpopts.SortSlices(func(a, b projections.Entry) bool { return a.Person.String() < b.Person.String() }), 0
	for _, h := range histories {
		for _, c := range h.Changes {
			day := pick(o, days...)
			for _, at := range []time.Time{c.RecordedAt.Add(-time.Microsecond), c.RecordedAt} {
				got := o.list(projections.DirectoryQuery{On: day, KnownAt: at, Status: projections.All})
				if diff := cmp.Diff(replay(histories, day, at), got, byPerson); diff != "" {
					o.t.Fatalf("on %s, as known at %s (-replay +report):\n%s", day, at, diff)
				}
				rows += len(got)
			}
		}
	}
	if rows == 0 {
		o.t.Error("only empty lists were compared")
	}
}

func (o *office) histories() (all []domain.History, _ error) {
	for _, id := range o.people {
		h, err := o.Store.History(o.t.Context(), id)
		if err != nil {
			return nil, err
		}
		all = append(all, h)
	}
	return all, nil
}

func replay(histories []domain.History, day civil.Date, at time.Time) (entries []projections.Entry) {
	for _, h := range histories {
		p := domain.NewPerson(h.ID)
		for _, c := range h.Changes {
			if !c.RecordedAt.After(at) {
				p.Replay(c)
			}
		}
		if r, housed := p.Timeline().On(day); housed && p.Listed() {
			phase := p.PhaseOn(day)
			entries = append(entries, projections.Entry{
				Person: h.ID, Number: p.Numbers().Current, Name: phase.Name, Email: p.Email(), Assignment: phase.Assignment,
				HiredOn: phase.Employment.HiredOn, LeftOn: phase.Employment.LeftOn,
				HasLeft: phase.Status == domain.Left && phase.RehiredOn.IsZero(), RehiredOn: phase.RehiredOn,
				Address: r.WordingOn(day).Address, Since: r.Since, Until: r.Until,
			})
		}
	}
	return entries
}

// list goes through the pages.
func (o *office) list(query projections.DirectoryQuery) (all []projections.Entry) {
	for query.Limit = 3; ; {
		page, err := o.Reader.Addresses(o.t.Context(), query)
		apptest.Must(o.t, err)
		if all, query.After = append(all, page.Items...), page.Next; page.Next == "" {
			return all
		}
	}
}

func (o *office) target(id uuid.UUID) commands.Target {
	return commands.Target{Person: id, Version: o.Person(id).Version(), Options: commands.Options{AcceptWarnings: true}}
}
