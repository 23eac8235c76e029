package domain

import (
	"slices"

	"github.com/google/uuid"
)

// Relabel gives one value of an assignment another name, wherever the person has it: in the past, today,
// in a planned transfer, and in a retracted one, which would otherwise bring the old name back.
// It is a correction, since nobody is transferred.
func (p *Person) Relabel(fact Fact, from, to string) error {
	var (
		mends []Mend
		shown *entry[Assignment] // the latest, which the history tells
	)
	for i := range p.state.Assignments {
		e := &p.state.Assignments[i]
		if e.holds()&setOf(fact.Name) == 0 || fact.Of(Details{Assignment: e.Value}) != from {
			continue
		}
		mends = append(mends, Mend{e.ID, setOf(fact.Name), to})
		if shown == nil || !e.Retracted && (shown.Retracted || !e.From.Before(shown.From)) {
			shown = e
		}
	}
	if shown == nil || from == to {
		return refuseUnchanged()
	}
	c, afterwards := correction[Assignment]{item: shown.ID, mends: &mends}, slices.Clone(p.state.Assignments)
	c.applyTo(afterwards)
	whole, _ := afterwards.lookUp(c.item)
	c.value = whole.Value
	return p.record(DetailsCorrected{Assignment: correctedAssignment(c)})
}

// UndoRelabelling is [Person.UndoBatch] for a batch that has only relabelled. No later change relies on
// what a value is called, so it is refused only if the very same value has been corrected since.
func (p *Person) UndoRelabelling(h History, batch uuid.UUID) error {
	return p.undoBatch(h, batch, func(later, mistake Change) bool {
		return slices.ContainsFunc(assignmentMends(later), func(a Mend) bool {
			return slices.ContainsFunc(assignmentMends(mistake), func(b Mend) bool { return a.Item == b.Item && a.Changed&b.Changed != 0 })
		})
	})
}

func assignmentMends(c Change) []Mend {
	if e, ok := c.Event.(DetailsCorrected); ok && e.Assignment != nil && e.Assignment.Mended != nil {
		return *e.Assignment.Mended
	}
	return nil
}
