package domain

import (
	"slices"

	"github.com/google/uuid"
)

// DistinctFrom returns whom this person was said not to be. The mark is on one of the two, and holds for both.
func (p *Person) DistinctFrom() []uuid.UUID { return p.state.Distinct }

// MarkDistinct records that another person is somebody else, however alike the two records are.
func (p *Person) MarkDistinct(other uuid.UUID) error {
	switch {
	case other == p.id:
		return refuse("other", "distinct.self")
	case slices.Contains(p.state.Distinct, other):
		return refuse("", "distinct.already")
	}
	return p.record(MarkedDistinct{Other: other})
}

// MarkedDistinct names the other by their id alone, so that erasing them leaves nothing behind here.
type MarkedDistinct struct {
	Other uuid.UUID `json:"other"`
}

func (MarkedDistinct) Type() string              { return "MarkedDistinct" }
func (MarkedDistinct) Topic() Topic              { return detailsTopic }
func (e MarkedDistinct) touches() []item         { return []item{{distinctItem, e.Other}} }
func (e MarkedDistinct) undo(p, _ *Person) error { return p.record(DistinctMarkRetracted(e)) }

func (e MarkedDistinct) apply(s *state) {
	if !slices.Contains(s.Distinct, e.Other) {
		s.Distinct = append(s.Distinct, e.Other)
	}
}

// DistinctMarkRetracted says that the two may be one person after all.
type DistinctMarkRetracted struct {
	Other uuid.UUID `json:"other"`
}

func (DistinctMarkRetracted) Type() string              { return "DistinctMarkRetracted" }
func (DistinctMarkRetracted) Topic() Topic              { return detailsTopic }
func (e DistinctMarkRetracted) touches() []item         { return []item{{distinctItem, e.Other}} }
func (e DistinctMarkRetracted) undo(p, _ *Person) error { return p.MarkDistinct(e.Other) }

func (e DistinctMarkRetracted) apply(s *state) {
	s.Distinct = slices.DeleteFunc(slices.Clone(s.Distinct), func(id uuid.UUID) bool { return id == e.Other })
}
