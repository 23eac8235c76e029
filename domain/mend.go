package domain

import (
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/internal/platform/country"
)

// Mend gives some facts of one item their right value. A correction has one for each place where a mistake was written down.
type Mend struct {
	Item    uuid.UUID `json:"item,omitzero"` // a name change, transfer, residence or renaming; absent for the registration
	Changed FactSet   `json:"changed"`
	Value   string    `json:"value"`
}

// mends returns what makes a day's value the right one. Each wrong fact is mended where
// it was entered, and wherever the entries next to that one repeated it.
func (s series[T]) mends(day civil.Date, right T) (mends []Mend) {
	for _, p := range right.parts() {
		source := s.latest(p.fact, day)
		if source == nil || p.of(source.Value) == p.of(right) {
			continue
		}
		wrong, entries := p.of(source.Value), s.entriesWith(p.fact)
		at := slices.IndexFunc(entries, func(e entry[T]) bool { return e.ID == source.ID })
		mends = append(mends, Mend{source.ID, p.fact, p.of(right)})

		for _, step := range []int{-1, 1} {
			for i := at + step; 0 <= i && i < len(entries); i += step {
				value := p.of(entries[i].Value)
				mended := value
				if p.fact == street { // a new street name repeats the house number, and a new number the name
					mended = country.MendStreet(value, wrong, p.of(right))
				} else if value == wrong && entries[max(i, i-step)].Carried&p.fact != 0 {
					mended = p.of(right)
				}
				if mended == value {
					break
				}
				mends = append(mends, Mend{entries[i].ID, p.fact, mended})
			}
		}
	}
	return mends
}

// correction is what a correcting event says about one series.
type correction[T composite[T]] struct {
	item  uuid.UUID // the entry that the user looked at
	value T         // its whole value afterwards
	mends *[]Mend   // nil in the first schema, which replaces that entry's value and no other
}

// mendsIn spells a correction out against the series as it was before.
func (c correction[T]) mendsIn(s series[T]) (mends []Mend) {
	if c.mends != nil {
		return *c.mends
	}
	if e := s.find(c.item); e != nil {
		for _, p := range c.value.parts() {
			if p.fact&firstFacts != 0 && p.of(e.Value) != p.of(c.value) {
				mends = append(mends, Mend{c.item, p.fact, p.of(c.value)})
			}
		}
	}
	return mends
}

func (c correction[T]) applyTo(s series[T]) {
	for _, m := range c.mendsIn(s) {
		for _, p := range c.value.parts() {
			if e := s.find(m.Item); e != nil && m.Changed&p.fact != 0 {
				*p.in(&e.Value) = m.Value
			}
		}
	}
}

// items returns the ids of the entries that it changes.
func (c correction[T]) items() (ids []uuid.UUID) {
	if c.mends == nil {
		return []uuid.UUID{c.item}
	}
	for _, m := range *c.mends {
		ids = append(ids, m.Item)
	}
	return ids
}

// reversed returns the correction that takes c back in the present series: the same facts of the same entries, and no others.
func (c correction[T]) reversed(present, before series[T]) correction[T] {
	mends := []Mend{}
	for _, m := range c.mendsIn(before) {
		for _, p := range c.value.parts() {
			if e := before.find(m.Item); e != nil && m.Changed&p.fact != 0 {
				mends = append(mends, Mend{m.Item, p.fact, p.of(e.Value)})
			}
		}
	}
	back, afterwards := correction[T]{item: c.item, mends: &mends}, slices.Clone(present)
	back.applyTo(afterwards)
	shown, _ := afterwards.lookUp(c.item)
	back.value = shown.Value
	return back
}

// correct returns the correction that gives a day the right value, or false if it has that.
func (s series[T]) correct(day civil.Date, right T) (correction[T], bool) {
	mends := s.mends(day, right)
	if len(mends) == 0 {
		return correction[T]{}, false
	}
	return correction[T]{s.latest(anyFact, day).ID, right, &mends}, true
}
