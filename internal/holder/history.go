package holder

import (
	"context"
	"math"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/eventstore"
)

// Span is a stretch of an account's events in which neither its names nor its tie changed.
type Span struct {
	Holder uuid.UUID // the person whose data it is; nil if that is nobody in the register
	Events []domain.Recorded[account.Event]

	tied     uuid.UUID
	fullName string
	renamed  bool // it begins with new names
	used     bool // somebody signed in
}

// History is all events of an account, oldest first.
type History []Span

// Read reads the history of an account that is not erased.
func Read(ctx context.Context, q eventstore.Querier, id uuid.UUID) (History, error) {
	events, err := eventstore.AccountActivity(ctx, q, id, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	slices.Reverse(events)
	h := split(events)
	var tied []uuid.UUID
	for _, span := range h {
		tied = append(tied, span.tied)
	}
	set, err := eventstore.Fold(ctx, q, eventstore.PersonKind, slices.Compact(tied), eventstore.Latest)
	if err != nil {
		return nil, err
	}
	people := func(id uuid.UUID) *domain.Person {
		if i := slices.IndexFunc(set.People, func(p *domain.Person) bool { return p.ID() == id }); i >= 0 {
			return set.People[i]
		}
		return domain.NewPerson(id)
	}
	for i := range h {
		h[i].Holder = h.holderOf(i, people)
	}
	return h, nil
}

func split(events []domain.Recorded[account.Event]) (h History) {
	var span Span
	for _, c := range events {
		switch e := c.Event.(type) {
		case account.Created:
			span = Span{tied: e.Person, fullName: e.FullName}
		case account.Renamed:
			h, span = append(h, span), Span{tied: span.tied, fullName: e.FullName, renamed: true}
		case account.PersonLinked:
			h, span = append(h, span), Span{tied: e.Person, fullName: span.fullName}
		case account.SignedIn:
			span.used = true
		}
		span.Events = append(span.Events, c)
	}
	return append(h, span)
}

// holderOf goes by the tie, unless the names say otherwise: an admin who hands an account on
// renames it and ties it in either order, and it may be used in between.
func (h History) holderOf(i int, people func(uuid.UUID) *domain.Person) uuid.UUID {
	span, later := h[i], h[i+1:]
	var former, heir uuid.UUID // the person of the latest tie so far, and of the next other one
	for _, s := range h[:i+1] {
		if s.tied != uuid.Nil {
			former = s.tied
		}
	}
	if next := slices.IndexFunc(later, func(s Span) bool { return s.tied != uuid.Nil && s.tied != span.tied }); next >= 0 {
		heir = later[next].tied
	}
	namesFormer, namesHeir := Bears(people(former), span.fullName), Bears(people(heir), span.fullName)
	renamedLater := slices.ContainsFunc(later, func(s Span) bool { return s.renamed })
	tieChangesNext := len(later) > 0 && !later[0].renamed

	switch {
	case namesHeir && !namesFormer, RegisteredAgain(people(former), people(heir), span.fullName):
		return heir
	case former == uuid.Nil:
		// It is its first person's from the start, unless it had another's name and then got theirs.
		if span.fullName != "" && slices.ContainsFunc(later, func(s Span) bool { return Bears(people(heir), s.fullName) }) {
			return uuid.Nil
		}
		return heir
	case span.renamed && tieChangesNext && !span.used && (!namesFormer || heir != uuid.Nil && !renamedLater):
		return heir // renamed for whoever came next
	case span.tied != uuid.Nil:
		return span.tied
	case !span.renamed:
		return h[i-1].Holder // only untied
	case namesFormer:
		return former
	default:
		return uuid.Nil
	}
}

// Present is the holder of the latest events.
func (h History) Present() uuid.UUID { return h[len(h)-1].Holder }

// Of returns the events of one holder. Where there were others, the reasons
// for renaming and tying are left out, since they speak of both sides.
func (h History) Of(person uuid.UUID) (own []domain.Recorded[account.Event]) {
	shared := slices.ContainsFunc(h, func(s Span) bool { return s.Holder != person })
	for _, span := range h {
		if span.Holder != person {
			continue
		}
		for _, c := range span.Events {
			switch c.Event.(type) {
			case account.Renamed, account.PersonLinked, account.PassedOn:
				if shared {
					c.Reason = ""
				}
			}
			own = append(own, c)
		}
	}
	return own
}
