package projections

import (
	"slices"

	"domicile/domain"
)

// ChangeKind groups the events of people by what they are about.
type ChangeKind string

type kindOfChange struct {
	kind   ChangeKind
	events []domain.Event
}

// changeKinds has every event once; a test fails if one is missing.
var changeKinds = []kindOfChange{
	{"registration", []domain.Event{domain.PersonRegistered{}, domain.RegistrationRetracted{}, domain.RegistrationReinstated{}}},
	{"move", []domain.Event{domain.PersonMoved{}, domain.MoveReinstated{}}},
	{"correction", []domain.Event{domain.AddressCorrected{}, domain.MoveDateCorrected{}, domain.MoveRetracted{}}},
	{"renaming", []domain.Event{domain.AddressRenamed{}, domain.RenamingRetracted{}, domain.RenamingReinstated{}}},
	{"name", []domain.Event{domain.NameChanged{}, domain.NameChangeRetracted{}, domain.NameChangeReinstated{}}},
	{"transfer", []domain.Event{domain.PersonTransferred{}, domain.TransferRetracted{}, domain.TransferReinstated{}}},
	{"employment", []domain.Event{
		domain.EmploymentEnded{},
		domain.EmploymentEndRetracted{},
		domain.EmploymentResumed{},
		domain.EmploymentDatesCorrected{},
		domain.EmploymentRetracted{},
		domain.EmploymentReinstated{},
	}},
	{"details", []domain.Event{domain.DetailsCorrected{}, domain.EmailChanged{}, domain.NumberChanged{}}},
	{"erasure", []domain.Event{domain.PersonErased{}, domain.AddressRedacted{}}},
}

// ChangeKinds returns them all, in the order in which to offer them.
func ChangeKinds() []ChangeKind {
	kinds := make([]ChangeKind, len(changeKinds))
	for i, k := range changeKinds {
		kinds[i] = k.kind
	}
	return kinds
}

// Kind goes by the event's type, which an erasure leaves.
func (c Change) Kind() ChangeKind {
	for _, k := range changeKinds {
		if slices.Contains(k.kind.types(), c.Entry().Event.Type()) {
			return k.kind
		}
	}
	return ""
}

func (kind ChangeKind) types() (types []string) {
	if i := slices.IndexFunc(changeKinds, func(k kindOfChange) bool { return k.kind == kind }); i >= 0 {
		for _, e := range changeKinds[i].events {
			types = append(types, e.Type())
		}
	}
	return types
}
