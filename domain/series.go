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
	// Changed names the facts that begin on the day. The rest of the value comes from other changes.
	// It is empty for the value that a person or residence started with.
	Changed FactSet `json:",omitzero"`
}

// series is every change of a name, an assignment or a residence's wording, in the order of recording.
// Each fact follows its own dates: on any day it has the value of the latest entry that holds it.
// Retracted entries stay, so that they can be reinstated.
type series[T composite[T]] []entry[T]

// entry is one change. Of its value, only the facts that it holds count.
type entry[T comparable] struct {
	Dated[T]
	// Carried are the facts that an event of the first schema repeated as they were. It holds them too.
	Carried   FactSet `json:",omitzero"`
	Retracted bool    `json:",omitzero"`
}

func (e *entry[T]) holds() FactSet {
	if held := e.Changed | e.Carried; held != 0 {
		return held
	}
	return anyFact
}

func (s series[T]) find(id uuid.UUID) *entry[T] {
	for i := range s {
		if s[i].ID == id {
			return &s[i]
		}
	}
	return nil
}

// start sets the value that holds before any change.
func (s *series[T]) start(id uuid.UUID, value T) {
	s.put(entry[T]{Dated: Dated[T]{ID: id, Value: value}})
}

// change adds a change. One that names no facts is of the first schema, and holds the whole value.
func (s *series[T]) change(to Dated[T]) {
	e := entry[T]{Dated: to}
	if to.Changed == 0 {
		e.Changed = differing(s.on(to.From), to.Value) & firstFacts
		e.Carried = firstFacts &^ e.Changed
	}
	s.put(e)
}

func (s *series[T]) put(e entry[T]) {
	if s.find(e.ID) != nil { // only in bad history
		*s = slices.DeleteFunc(*s, func(old entry[T]) bool { return old.ID == e.ID })
	}
	*s = append(*s, e)
}

// setRetracted leaves the starting value alone, so that a series is never empty.
func (s series[T]) setRetracted(id uuid.UUID, retracted bool) {
	if e := s.find(id); e != nil && !e.From.IsZero() {
		e.Retracted = retracted
	}
}

func (s series[T]) retracted(id uuid.UUID) bool {
	e := s.find(id)
	return e != nil && e.Retracted
}

// entriesWith returns the entries that are not retracted and hold one of the facts, by date.
func (s series[T]) entriesWith(facts FactSet) []entry[T] {
	held := slices.DeleteFunc(slices.Clone(s), func(e entry[T]) bool { return e.Retracted || e.holds()&facts == 0 })
	slices.SortStableFunc(held, func(a, b entry[T]) int { return a.From.Compare(b.From) })
	return held
}

// live returns what is not retracted, by date, each with the whole value of its day.
func (s series[T]) live() []Dated[T] {
	if len(s) == 1 && !s[0].Retracted && s[0].holds() == anyFact { // as for most people
		return []Dated[T]{s[0].Dated}
	}
	var value T
	live := make([]Dated[T], 0, len(s))
	for _, e := range s.entriesWith(anyFact) {
		value = with(value, e.holds(), e.Value)
		live = append(live, Dated[T]{e.ID, e.From, value, e.Changed})
	}
	for i := len(live) - 1; i > 0; i-- {
		if live[i-1].From == live[i].From {
			live[i-1].Value = live[i].Value
		}
	}
	return live
}

// latest returns the entry that holds one of the facts on a day, or nil. Of two from one day, the later recorded counts.
func (s series[T]) latest(facts FactSet, day civil.Date) (found *entry[T]) {
	for i := range s {
		if e := &s[i]; !e.Retracted && e.holds()&facts != 0 && !e.From.After(day) && (found == nil || !e.From.Before(found.From)) {
			found = e
		}
	}
	return found
}

// on returns the value that holds on a day.
func (s series[T]) on(day civil.Date) T {
	if e := s.latest(anyFact, day); e != nil && e.holds() == anyFact {
		return e.Value
	}
	var value T
	for _, p := range value.parts() {
		if e := s.latest(p.fact, day); e != nil {
			*p.in(&value) = *p.in(&e.Value)
		}
	}
	return value
}

// lookUp returns an entry with the whole value of its day. A retracted one has the value that it would give that day.
func (s series[T]) lookUp(id uuid.UUID) (Dated[T], bool) {
	e := s.find(id)
	if e == nil {
		return Dated[T]{}, false
	}
	found := e.Dated
	if found.Value = s.on(e.From); e.Retracted {
		found.Value = with(found.Value, e.holds(), e.Value)
	}
	return found, true
}

// changes returns the facts that a new value would change from a day. It refuses one that changes nothing,
// or a fact that already changes on that day. retract is the command that clears the day.
func (s series[T]) changes(from civil.Date, to T, retract string) (FactSet, error) {
	changed := differing(s.on(from), to)
	if changed == 0 {
		return 0, refuseUnchanged()
	}
	return changed, s.checkDayFree("on", from, changed, retract)
}

func (s series[T]) checkDayFree(field string, day civil.Date, facts FactSet, retract string) error {
	for _, other := range s {
		if !other.Retracted && other.From == day && other.holds()&^other.Carried&facts != 0 {
			return Problem{Field: field, Code: "change.day_taken", Day: day, Offer: Offer{retract, other.ID}}.refusal()
		}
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
	return s.checkDayFree("", e.From, e.Changed, retract)
}
