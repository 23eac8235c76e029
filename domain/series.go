package domain

import (
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// Dated is a value that holds from a day until the next one of its kind begins.
// The value that a person or residence started with has no day.
type Dated[T comparable] struct {
	ID    uuid.UUID
	From  civil.Date `json:",omitzero"`
	Value T
}

// series is every value that something had, in the order of recording.
// Retracted ones stay, so that they can be reinstated.
type series[T comparable] []entry[T]

type entry[T comparable] struct {
	Dated[T]
	Retracted bool `json:",omitzero"`
}

func (s series[T]) find(id uuid.UUID) *entry[T] {
	for i := range s {
		if s[i].ID == id {
			return &s[i]
		}
	}
	return nil
}

func (s *series[T]) put(id uuid.UUID, from civil.Date, value T) {
	*s = slices.DeleteFunc(*s, func(e entry[T]) bool { return e.ID == id })
	*s = append(*s, entry[T]{Dated: Dated[T]{id, from, value}})
}

func (s series[T]) correct(id uuid.UUID, value T) {
	if e := s.find(id); e != nil {
		e.Value = value
	}
}

// setRetracted leaves the starting value alone, so that a series is never empty.
func (s series[T]) setRetracted(id uuid.UUID, retracted bool) {
	if e := s.find(id); e != nil && !e.From.IsZero() {
		e.Retracted = retracted
	}
}

// live returns what is not retracted, by date.
func (s series[T]) live() []Dated[T] {
	live := make([]Dated[T], 0, len(s))
	for _, e := range s {
		if !e.Retracted {
			live = append(live, e.Dated)
		}
	}
	slices.SortStableFunc(live, func(a, b Dated[T]) int { return a.From.Compare(b.From) })
	return live
}

// on returns the value that holds on a day. Of two from one day, the later recorded counts.
func (s series[T]) on(day civil.Date) Dated[T] {
	var found Dated[T]
	for _, e := range s {
		if !e.Retracted && !e.From.After(day) && !e.From.Before(found.From) {
			found = e.Dated
		}
	}
	return found
}

// checkNew refuses a value that would change nothing, or share its day with another.
// retract is the command that clears the day.
func (s series[T]) checkNew(from civil.Date, value T, retract string) error {
	if s.on(from).Value == value {
		return refuseUnchanged()
	}
	return s.checkDayFree("on", from, retract)
}

func (s series[T]) checkDayFree(field string, day civil.Date, retract string) error {
	if other := s.on(day); other.From == day {
		return Problem{Field: field, Code: "change.day_taken", Day: day, Offer: Offer{retract, other.ID}}.refusal()
	}
	return nil
}

func (s series[T]) checkRetract(id uuid.UUID) error {
	if e := s.find(id); e == nil || e.Retracted || e.From.IsZero() {
		return refuseItem()
	}
	return nil
}

func (s series[T]) checkReinstate(id uuid.UUID, retract string) error {
	e := s.find(id)
	if e == nil || !e.Retracted {
		return refuseItem()
	}
	return s.checkDayFree("", e.From, retract)
}

// lookUp returns a value whether or not it is retracted.
func (s series[T]) lookUp(id uuid.UUID) (Dated[T], bool) {
	if e := s.find(id); e != nil {
		return e.Dated, true
	}
	return Dated[T]{}, false
}
