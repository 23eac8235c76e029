package anyhistory_test

import (
	"errors"
	"testing"

	"github.com/google/uuid"
	"pgregory.net/rapid"

	"domicile/domain"
	"domicile/internal/testing/apptest"
)

func TestAnyEventsLoadIntoAWellFormedPerson(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			h := domain.History{ID: uuid.Max}
			for i, e := range anyEvents().Draw(t, "events") {
				h.Changes = append(h.Changes, domain.Change{Version: i + 1, Position: int64(i + 1), Event: e, RecordedOn: apptest.Day("2026-03-01")})
			}
			p := h.Person()

			checkTimeline(t, p.Timeline())
			var phases []domain.Period
			for _, phase := range p.Phases() {
				phases = append(phases, phase.Period)
				last := p.PhaseOn(phase.Period.Last)
				if last.Period = phase.Period; last != phase {
					t.Fatalf("the phase %v ends as %v", phase, last)
				}
			}
			checkFills(t, "phases", domain.Always(), phases)

			for _, c := range h.Changes {
				err := h.Person().Undo(h, c.Version)
				if _, refused := errors.AsType[domain.Refusal](err); err != nil && !refused {
					t.Fatalf("undo of version %d: %v", c.Version, err)
				}
			}
		}
	})
}

func checkTimeline(t *rapid.T, timeline domain.Timeline) {
	if len(timeline) == 0 {
		return
	}
	var stays []domain.Period
	seen := map[uuid.UUID]bool{}
	for _, r := range timeline {
		if seen[r.ID] {
			t.Fatalf("residence %s is there twice", r.ID)
		}
		seen[r.ID], stays = true, append(stays, r.Period)

		var wordings []domain.Period
		for _, w := range r.Wordings {
			wordings = append(wordings, w.Period)
		}
		checkFills(t, "wordings", r.Period, wordings)
	}
	checkFills(t, "residences", domain.Period{First: stays[0].First, Last: domain.Always().Last}, stays)
	for _, m := range timeline.Moves() {
		if r, _ := timeline.On(m.On); r.Period.First != m.On {
			t.Fatalf("no residence begins with the move on %s", m.On)
		}
	}
}

// checkFills wants each day of the whole in exactly one part, in order.
func checkFills(t *rapid.T, what string, whole domain.Period, parts []domain.Period) {
	next := whole.First
	for _, part := range parts {
		if part.First != next || part.Last.Before(part.First) || !domain.Always().Contains(part.First) {
			t.Fatalf("the %s %v do not fill %v", what, parts, whole)
		}
		next = part.Last.AddDays(1)
	}
	if next != whole.Last.AddDays(1) {
		t.Fatalf("the %s %v do not fill %v", what, parts, whole)
	}
}
