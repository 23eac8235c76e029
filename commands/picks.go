package commands

import (
	"context"
	"errors"
	"sync"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/picklist"
)

// picker reads the pick-lists once for all steps, and only if one of them has a value that its person lacks.
type picker struct {
	lists       func() (*picklist.Lists, error)
	hadByOthers func(fact domain.Fact, value string, but uuid.UUID) (bool, error)
	err         error // of a read
}

func (u *unitOfWork) newPicker(ctx context.Context) *picker {
	return &picker{
		lists: sync.OnceValues(func() (*picklist.Lists, error) { return picklist.Read(ctx, u.store.Keyed()) }),
		hadByOthers: func(fact domain.Fact, value string, but uuid.UUID) (bool, error) {
			return picklist.HadByOthers(ctx, u.store.Querier(), fact, value, but)
		},
	}
}

// pick gives each value of an assignment the spelling that its list has, in place, and tells of what is new or not as typed.
// own is what the person has. If they are corrected, and nobody else has their value, its spelling is theirs to correct.
func (in *input) pick(given givenFacts, own domain.Assignment, corrected uuid.UUID) {
	for i, f := range given {
		has := f.Of(domain.Details{Assignment: own})
		if f.Group() != domain.InAssignment || f.value == "" || f.value == has || in.picker.err != nil {
			continue
		}
		var lists *picklist.Lists
		if lists, in.picker.err = in.picker.lists(); in.picker.err != nil {
			return
		}
		value, said := lists.Pick(f.Fact, f.value, has)
		// A payroll group's name is never one person's affair.
		if value == has && corrected != uuid.Nil && !picklist.IsGroup(f.Fact) {
			var shared bool
			if shared, in.picker.err = in.picker.hadByOthers(f.Fact, has, corrected); !shared {
				continue
			}
		}
		if given[i].value = value; picklist.Alike(f.value, value) && f.value != value {
			in.notices = append(in.notices, said...) // nothing to ask about
		} else {
			in.notice(said)
		}
	}
}

// unchanged deals with a change that the list's spelling has made none. A user who can be asked is told the cause.
// A program is not refused: the person has what it asked for, and the notices say how that is spelled and that nothing changed.
func (in *input) unchanged(err error, asks bool) error {
	refusal, _ := errors.AsType[domain.Refusal](err)
	if len(refusal) != 1 || refusal[0].Code != "change.nothing" {
		return err
	}
	for _, p := range in.notices {
		if p.Code == picklist.Respelled || p.Code == picklist.Renamed {
			refusal = append(refusal, domain.Problem{Field: p.Field, Code: "value.same", Value: p.Value, Hint: p.Hint})
		}
	}
	if len(refusal) > 1 && !asks {
		for _, p := range refusal {
			p.Warning = true
			in.notices = append(in.notices, p)
		}
		return nil
	}
	return refusal
}

// standing answers a command that had nothing to record, with the receipt of its person's latest change.
func (u *unitOfWork) standing(ctx context.Context, cmd eventstore.Command) (eventstore.Receipt, error) {
	if first, found, err := u.store.Applied(ctx, cmd); found || err != nil {
		return first, err
	}
	person := u.steps[0].person
	h, err := u.store.History(ctx, person.ID())
	if err != nil {
		return eventstore.Receipt{}, err
	}
	if len(h.Changes) != person.Version() {
		return eventstore.Receipt{}, eventstore.ErrStale
	}
	latest := h.Changes[len(h.Changes)-1]
	return eventstore.Receipt{Stream: h.ID, Version: latest.Version, Position: latest.Position, RecordedAt: latest.RecordedAt}, nil
}
