package projections

import (
	"slices"
	"sync"

	"domicile/domain"
)

// subject is what the changes of one person in a list share, so that a long history is folded once and not for each row.
type subject struct {
	person      func() *domain.Person
	differences func() map[int][]Difference // by version
}

// newSubject works nothing out until it is asked for.
func newSubject(h domain.History, versions []int) *subject {
	return &subject{
		person: sync.OnceValue(h.Person),
		differences: sync.OnceValue(func() map[int][]Difference {
			all := make(map[int][]Difference, len(versions))
			upToLast := domain.History{ID: h.ID, Changes: h.Changes[:slices.Max(versions)]}
			for effect := range upToLast.Effects(slices.Min(versions) - 1) {
				all[effect.Version] = differences(effect)
			}
			return all
		}),
	}
}

func (c Change) about() *subject {
	if c.subject == nil { // not read from a list
		return newSubject(c.Record.History, []int{c.Version})
	}
	return c.subject
}

// Subject is the person as they are now. It is shared with their other changes in the list, and only for reading.
func (c Change) Subject() *domain.Person { return c.about().person() }

// Differences compares the person before and after the change, so it knows no event and can miss none.
// What was erased has none.
func (c Change) Differences() []Difference { return c.about().differences()[c.Version] }
