package domain

import (
	"slices"
	"sort"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// Timeline is a person's residences, oldest first. Each ends the day before the next begins.
type Timeline []Residence

// Residence is a stay at one address.
type Residence struct {
	ID           uuid.UUID
	Period       Period     // the days on which the register answers with this residence
	Since, Until civil.Date // its real first and last day; zero when unknown or open
	Wordings     []Wording  // at least one; together they fill the period
}

// Wording is how a residence's address is written during a period. A renaming starts a new one.
type Wording struct {
	ID      uuid.UUID // the residence's id, or the renaming's
	Period  Period
	Address Address
}

// Move is a residence that has a predecessor.
type Move struct {
	On       civil.Date
	From, To Address
}

// Timeline works out where the person lives when. This is the only place that does.
func (p *Person) Timeline() Timeline { return p.state.Residences.timeline() }

func (rs residences) timeline() Timeline {
	ordered, starts := rs.order()
	timeline := slices.Grow(Timeline(nil), len(ordered))
	for i, r := range ordered {
		period, ok := Always().divide(starts, i)
		if !ok {
			continue
		}
		if n := len(timeline); n > 0 && !r.Since.IsZero() {
			timeline[n-1].Until = timeline[n-1].Period.Last
		}
		timeline = append(timeline, Residence{ID: r.ID, Period: period, Since: r.Since, Wordings: r.wordingsIn(period)})
	}
	return timeline
}

// order sorts the live residences, and says from when each one counts.
//
// A residence with no known first day is the earliest, unless others are said to have come
// before it. Then it counts from the day on which it is known to have held.
func (rs residences) order() ([]residence, []civil.Date) {
	ordered := slices.DeleteFunc(slices.Clone(rs), func(r residence) bool { return r.Retracted || r.Since.IsZero() })
	slices.SortStableFunc(ordered, func(a, b residence) int { return a.Since.Compare(b.Since) })
	starts := make([]civil.Date, len(ordered))
	for i, r := range ordered {
		starts[i] = r.Since
	}

	undated := rs.startingOn(civil.Date{})
	if undated == nil {
		return ordered, starts
	}
	place, start := 0, Always().First
	for i, r := range ordered {
		if r.BeforeFirst && r.Since.Before(undated.KnownOn) {
			place, start = i+1, undated.KnownOn
		}
	}
	if place > 0 && place < len(starts) {
		start = later(earlier(start, starts[place].AddDays(-1)), earlier(starts[place-1].AddDays(1), starts[place]))
	}
	return slices.Insert(ordered, place, *undated), slices.Insert(starts, place, start)
}

func (r residence) wordingsIn(period Period) []Wording {
	live := r.Wordings.live()
	starts := make([]civil.Date, len(live))
	for i, w := range live {
		starts[i] = w.From
	}
	var wordings []Wording
	for i, w := range live {
		if part, ok := period.divide(starts, i); ok {
			wordings = append(wordings, Wording{ID: w.ID, Period: part, Address: w.Value})
		}
	}
	return wordings
}

// On returns the residence of a day, if there is one.
func (t Timeline) On(day civil.Date) (Residence, bool) {
	if i := sort.Search(len(t), func(i int) bool { return !t[i].Period.Last.Before(day) }); i < len(t) && t[i].Period.Contains(day) {
		return t[i], true
	}
	return Residence{}, false
}

// AddressOn returns the address of a day, or zero.
func (t Timeline) AddressOn(day civil.Date) Address {
	if r, ok := t.On(day); ok {
		return r.WordingOn(day).Address
	}
	return Address{}
}

// Find returns the residence with that id, if it is on the timeline.
func (t Timeline) Find(id uuid.UUID) (Residence, bool) {
	return first(t, func(r Residence) bool { return r.ID == id })
}

// undated returns the place of the residence with no known first day, or -1.
func (t Timeline) undated() int {
	return slices.IndexFunc(t, func(r Residence) bool { return r.Since.IsZero() })
}

// Moves leaves out a move whose day is unknown, since it belongs to no month.
func (t Timeline) Moves() []Move {
	var moves []Move
	for i := 1; i < len(t); i++ {
		if on := t[i].Since; !on.IsZero() {
			moves = append(moves, Move{On: on, From: t[i-1].WordingOn(on).Address, To: t[i].WordingOn(on).Address})
		}
	}
	return moves
}

// WordingOn returns the wording of a day, or the nearest one if the day is outside the residence.
func (r Residence) WordingOn(day civil.Date) Wording {
	if w, ok := first(r.Wordings, func(w Wording) bool { return !w.Period.Last.Before(day) }); ok {
		return w
	}
	return r.Wordings[len(r.Wordings)-1]
}

func first[T any](items []T, matches func(T) bool) (found T, ok bool) {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i], true
	}
	return found, false
}
