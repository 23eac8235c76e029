package commands

import (
	"errors"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// MarkDistinct says that two records are different people, so that nobody is asked about them again.
type MarkDistinct struct {
	Target
	Other string `json:"other"` // their id
}

func (MarkDistinct) Name() string { return "mark-distinct" }

func (c MarkDistinct) parse(in *input) decision {
	unknown := domain.Problem{Field: "other", Code: "distinct.unknown"}
	id, err := uuid.Parse(c.Other)
	if err != nil {
		in.fail(unknown)
	}
	return func(p *domain.Person) error {
		other, err := in.lookUp(id)
		switch {
		case errors.Is(err, eventstore.ErrNotFound), errors.Is(err, eventstore.ErrErased), err == nil && !other.Listed():
			return domain.Refusal{unknown}
		case err != nil:
			return err
		}
		return p.MarkDistinct(id)
	}
}
