package domain

import (
	"slices"

	"github.com/google/uuid"
)

// UndoneMerges returns the versions that hold values of another record, because that was merged into this one
// and the merge was undone. With the nil id it returns those of any record. Together they change nothing.
func (h History) UndoneMerges(other uuid.UUID) (versions []int) {
	began := map[uuid.UUID]int{}
	for i, c := range h.Changes {
		if e, ok := c.Event.(PersonMerged); ok && (other == uuid.Nil || other == e.Other) {
			began[e.Other] = i
		}
		if e, ok := c.Event.(MergeUndone); ok {
			if start, merged := began[e.Other]; merged {
				versions = append(versions, entangled(h.Changes[start:i+1])...)
				delete(began, e.Other)
			}
		}
	}
	slices.Sort(versions)
	return slices.Compact(versions)
}

// entangled takes the changes from a merge to its undo. Whatever touched the merge's items in between was undone as well,
// and that undo repeats the merged values.
func entangled(span []Change) []int {
	merge, between := span[0], span[1:len(span)-1]
	versions, items := []int{merge.Version, span[len(span)-1].Version}, merge.Event.touches()
	standing := notUndone(between)
	for grown := true; grown; {
		grown = false
		for _, c := range between {
			stands := slices.ContainsFunc(standing, func(s Change) bool { return s.Version == c.Version })
			if !stands && !slices.Contains(versions, c.Version) && slices.ContainsFunc(c.Event.touches(), func(i item) bool { return slices.Contains(items, i) }) {
				versions, items, grown = append(versions, c.Version), append(items, c.Event.touches()...), true
			}
		}
	}
	return versions
}

// Own returns the history as if no merge had happened that was undone, so that it says nothing about anybody else.
func (h History) Own() History {
	if !slices.ContainsFunc(h.Changes, func(c Change) bool { return c.Event.Type() == MergeUndone{}.Type() }) {
		return h
	}
	own, foreign := History{h.ID, slices.Clone(h.Changes)}, h.UndoneMerges(uuid.Nil)
	for i, c := range own.Changes {
		if slices.Contains(foreign, c.Version) {
			own.Changes[i].Event = Blanked{Was: c.Event.Type()}
		}
	}
	return own
}

// BlankMerges goes with the erasure of someone who was merged into the person by mistake. It takes [History.UndoneMerges].
// Saving it blanks those events.
func (p *Person) BlankMerges(versions []int) { p.applyChange(MergeBlanked{Versions: versions}) }

// MergeBlanked leaves the person as they are.
type MergeBlanked struct {
	Versions []int `json:"versions"`
}

func (MergeBlanked) Type() string            { return "MergeBlanked" }
func (MergeBlanked) Topic() Topic            { return erasureTopic }
func (MergeBlanked) apply(*state)            {}
func (MergeBlanked) touches() []item         { return nil }
func (MergeBlanked) undo(_, _ *Person) error { return refuseFinal() }
