package anyhistory_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"
	"pgregory.net/rapid"

	"domicile/domain"
)

func TestTheExcerptsOfAnEffectDifferAsTheWholePersonDoes(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		for _, events := range []*rapid.Generator[[]domain.Event]{anyEvents(), longLives()} {
			h := domain.History{ID: uuid.Max}
			for i, e := range events.Draw(t, "events") {
				h.Changes = append(h.Changes, domain.Change{Version: i + 1, Event: e})
			}
			whole := domain.NewPerson(h.ID)
			old := statements(whole)
			for effect := range h.Effects(0) {
				whole.Replay(effect.Change)
				now := statements(whole)
				if want, got := changed(old, now), changed(statements(effect.Before), statements(effect.After)); !maps.Equal(want, got) {
					t.Fatalf("change %d (-whole +excerpts):\n%s", effect.Version, cmp.Diff(want, got))
				}
				old = now
			}
		}
	})
}

// statements has one for each period in which all about a person stays the same.
func statements(p *domain.Person) map[string]bool {
	all, timeline := map[string]bool{}, p.Timeline()
	for _, phase := range p.Phases() {
		all[fmt.Sprint(phase)] = true
		days := phase.Period
		for _, r := range timeline {
			for _, w := range r.Wordings {
				var overlap bool
				if phase.Period, overlap = days.Overlap(w.Period); overlap {
					all[fmt.Sprint(phase, r.ID, r.Since, r.Until, w.ID, w.Address)] = true
				}
			}
		}
	}
	return all
}

func changed(old, now map[string]bool) map[string]string {
	changes := map[string]string{}
	for statement := range old {
		if !now[statement] {
			changes[statement] = "gone"
		}
	}
	for statement := range now {
		if !old[statement] {
			changes[statement] = "new"
		}
	}
	return changes
}

// longLives have enough dated items, in any order, for an excerpt to leave some out.
func longLives() *rapid.Generator[[]domain.Event] {
	return rapid.Custom(func(t *rapid.T) []domain.Event {
		p, start := domain.NewPerson(uuid.Max), domain.Always().First.AddYears(2020)
		word := func() string { return rapid.SampledFrom([]string{"A", "B", "C"}).Draw(t, "word") }
		address := func() domain.Address { return domain.Address{Street: word(), City: word(), Country: "DE"} }
		if err := p.Register(domain.Registration{Details: domain.Details{Name: domain.Name{Family: "A"}}, Address: address()}, start); err != nil {
			t.Fatal(err)
		}
		for range 30 {
			on := start.AddDays(rapid.IntRange(1, 60).Draw(t, "day"))
			residence := rapid.SampledFrom(p.Timeline()).Draw(t, "residence").ID
			details := p.DetailsOn(on)
			*rapid.SampledFrom([]*string{
				&details.Name.Given, &details.Name.Family, &details.Assignment.Department, &details.Assignment.PayrollGroup,
			}).Draw(t, "fact") = word()
			// A refused step records nothing.
			switch rapid.IntRange(0, 9).Draw(t, "step") {
			case 0, 1, 2:
				_ = p.Move(address(), on)
			case 3, 4, 5:
				_, _ = p.ChangeName(details.Name, on), p.Transfer(details.Assignment, on)
			case 6:
				_ = p.CorrectDetails(on, details)
			case 7:
				_ = p.CorrectMoveDate(residence, on)
			case 8:
				_ = p.RenameAddress(residence, address(), on)
			case 9:
				_ = p.RetractTransfer(rapid.SampledFrom(p.Assignments()).Draw(t, "transfer").ID)
			}
		}
		var events []domain.Event
		for _, c := range p.Unsaved() {
			events = append(events, c.Event)
		}
		return events
	})
}
