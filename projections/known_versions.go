package projections

import (
	"slices"
	"time"

	"domicile/domain"
)

// knowledge is the time for which a row was known: from one instant until just before another, which is zero while it stands.
type knowledge struct {
	KnownFrom  time.Time `json:"known_from"`
	KnownUntil time.Time `json:"known_until,omitzero"`
}

// version is a value, and when it was known.
type version[V comparable] struct {
	value V
	knowledge
}

// versionsOf follows a person event by event, and returns all the values that they ever had while listed, oldest first.
// A version lasts for as long as valuesOf returns its value, so an event adds versions only for the periods that it changes.
func versionsOf[V comparable](h domain.History, valuesOf func(*domain.Person) []V) (all []version[V]) {
	listed := func(p *domain.Person) []V {
		if !p.Listed() {
			return nil
		}
		return valuesOf(p)
	}
	for e := range h.Effects(0) {
		if e.After.Erased() {
			return nil
		}
		before, after := listed(e.Before), listed(e.After)
		if slices.Equal(before, after) {
			continue
		}
		for i := range all {
			if v := &all[i]; v.KnownUntil.IsZero() && slices.Contains(before, v.value) && !slices.Contains(after, v.value) {
				v.KnownUntil = e.RecordedAt
			}
		}
		for _, value := range after {
			if !slices.Contains(before, value) {
				all = append(all, version[V]{value, knowledge{KnownFrom: e.RecordedAt}})
			}
		}
	}
	return all
}
