package domain

import (
	"regexp"
	"slices"

	"github.com/google/uuid"
)

// usualPhone has 5 to 20 digits among the signs that people group them with, and perhaps an extension.
var usualPhone = regexp.MustCompile(`^\(?\+?(?:[ ()./-]*\d){5,20}\)?(?:,? ?(?i:x|ext\.?) ?\d+)?$`)

// ContactFacts are the particulars that [Person.ChangeContact] changes.
func ContactFacts() []Fact {
	return slices.DeleteFunc(PersonFacts(), func(f Fact) bool { return !f.Contact })
}

// ChangeContact records the contact details in which the particulars differ from the person's. For a mistyped one, use [Person.CorrectDetails].
func (p *Person) ChangeContact(to Particulars) error {
	var changed FactSet
	for _, f := range ContactFacts() {
		changed |= setOf(f.Name) & differing(p.state.Particulars, to)
	}
	if changed == 0 {
		return refuseUnchanged()
	}
	return p.record(ContactChanged{*changedParticulars(changed, to)})
}

// ContactChanged says that the old contact details were right, and no longer apply.
type ContactChanged struct{ ChangedParticulars }

func (ContactChanged) Type() string     { return "ContactChanged" }
func (ContactChanged) Topic() Topic     { return detailsTopic }
func (ContactChanged) instead() Offer   { return Offer{Command: "correct-details"} }
func (e ContactChanged) apply(s *state) { s.Particulars = e.Over(s.Particulars) }

func (e ContactChanged) undo(p, before *Person) error {
	return p.record(DetailsCorrected{Particulars: changedParticulars(e.Changed, before.state.Particulars)})
}

// ChangedParticulars holds the values of the particulars that it names, and no others.
type ChangedParticulars struct {
	Particulars
	Changed FactSet `json:"changed"`
}

func changedParticulars(changed FactSet, to Particulars) *ChangedParticulars {
	return &ChangedParticulars{with(Particulars{}, changed, to), changed}
}

// Over returns particulars with the change made.
func (c ChangedParticulars) Over(old Particulars) Particulars {
	return with(old, c.Changed, c.Particulars)
}

// In returns the values that the same facts have in other particulars.
func (c ChangedParticulars) In(other Particulars) Particulars {
	return with(Particulars{}, c.Changed, other)
}

// touches counts each fact as an item of its own.
func (c ChangedParticulars) touches() (items []item) {
	for _, name := range c.Changed.Names() {
		items = append(items, factItem(name))
	}
	return items
}

func factItem(name string) item { return item{particularItem, uuid.NewSHA1(uuid.Nil, []byte(name))} }
