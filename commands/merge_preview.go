package commands

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/payroll"
)

// MergePreview is what a merge would do.
type MergePreview struct {
	Result   *domain.Person
	Doubts   []domain.Problem // what would give way
	Requests int              // that follow
	Held     bool             // a legal hold follows
	// The names of the account that is tied to the survivor anew, and of the one that is untied and disabled.
	Tied, Disabled string
	InPayroll      bool // a hand-over has given payroll the other record
}

// PreviewMerge stores nothing, and is refused as the command would be, its warnings aside.
func (s *Service) PreviewMerge(ctx context.Context, c MergePeople) (MergePreview, error) {
	u := s.begin(ctx, Options{Actor: c.Actor, DateOrder: c.DateOrder})
	if err := u.run(ctx, []Step{{c}}); err != nil {
		return MergePreview{}, err
	}
	step := u.steps[0]
	preview := MergePreview{Result: step.person, Doubts: step.in.notices, Requests: len(u.changed.Requests), Held: len(u.changed.Holds) > 0}
	for _, a := range u.changed.Accounts {
		if a.State().Person == uuid.Nil {
			preview.Disabled = a.State().Name
		} else {
			preview.Tied = a.State().Name
		}
	}
	merges := step.person.Merges()
	known, err := payroll.Knows(ctx, s.store.Querier(), []uuid.UUID{merges[len(merges)-1].Other})
	preview.InPayroll = len(known) > 0
	return preview, err
}

// PersonNumbered returns the id of whoever has a present or former personnel number, or [ErrNotFound].
func (s *Service) PersonNumbered(ctx context.Context, number string) (uuid.UUID, error) {
	id, err := s.store.Holder(ctx, eventstore.NumberClaim(new(input).text("number", number, maxNumber)))
	if err == nil {
		_, err = s.store.Person(ctx, id) // nobody has the nil id, and nobody exists outside the sender's scope
	}
	if errors.Is(err, eventstore.ErrNotFound) {
		return uuid.Nil, ErrNotFound
	}
	return id, err
}
