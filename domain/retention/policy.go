package retention

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/stream"
)

// Period is how many years a leaver is kept after their last day. Zero is none: everybody is kept.
type Period int

const maxPeriod Period = 100

// KeptFrom returns the earliest last day of employment that is still within the period. Without one it is zero.
func (p Period) KeptFrom(today civil.Date) civil.Date {
	if p == 0 {
		return civil.Date{}
	}
	return today.AddYears(-int(p))
}

// Expired reports whether the period has run out for someone with this last day, which is zero unless they left.
func (p Period) Expired(leftOn, today civil.Date) bool {
	return !leftOn.IsZero() && leftOn.Before(p.KeptFrom(today))
}

// Policy is the office's choice of a period. A register has one.
type Policy struct {
	stream.Head[PeriodSet]
	period Period
}

// PolicyID names the policy's stream.
func PolicyID() uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte("retention")) }

// NewPolicy returns a policy with no period.
func NewPolicy(id uuid.UUID) *Policy { return &Policy{Head: stream.At[PeriodSet](id, 0)} }

// Period returns the period that is set.
func (p *Policy) Period() Period { return p.period }

// Replay applies a stored event.
func (p *Policy) Replay(c domain.Recorded[PeriodSet]) {
	p.period = c.Event.Years
	stream.Replayed(&p.Head, c)
}

// Set chooses the period. It erases nobody.
func (p *Policy) Set(period Period) error {
	switch {
	case period < 0 || period > maxPeriod:
		return refuse("years", "retention.years")
	case period == p.period:
		return refuse("", "change.nothing")
	}
	p.period = period
	stream.Record(&p.Head, PeriodSet{Years: period})
	return nil
}

// PeriodSet is the policy's only event. Its JSON is the stored format.
type PeriodSet struct {
	Years Period `json:"years"`
}

func (PeriodSet) Type() string { return "RetentionPeriodSet" }
