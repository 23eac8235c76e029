package signin

import (
	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/domain/account"
)

const maxGraceDays = 3650

// Grace is how long a leaver's account works after their last day. The zero value is no period: it works on.
type Grace struct {
	Set  bool
	Days int
}

// Grace returns the office's period.
func (p *Policy) Grace() Grace { return p.grace }

// SetGrace chooses the period, or none. It also holds for those who have left already.
func (p *Policy) SetGrace(g Grace) error {
	switch {
	case g.Days < 0 || g.Days > maxGraceDays:
		return refuse("days", "grace.days")
	case g == p.grace:
		return refuse("", "change.nothing")
	case g.Set:
		p.applyChange(GracePeriodSet{Days: &g.Days})
	default:
		p.applyChange(GracePeriodSet{})
	}
	return nil
}

// GracePeriodSet has no days if the period was taken away.
type GracePeriodSet struct {
	Days *int `json:"days,omitempty"`
}

func (GracePeriodSet) Type() string { return "GracePeriodSet" }

func (e GracePeriodSet) apply(p *Policy) {
	if p.grace = (Grace{}); e.Days != nil {
		p.grace = Grace{Set: true, Days: *e.Days}
	}
}

// Ended reports whether a person's account is to be disabled. activity is the account's, newest first.
// That happens once for each leaving, and not after an admin has enabled the account beyond the period.
func (g Grace) Ended(p *domain.Person, activity []domain.Recorded[account.Event], today civil.Date) bool {
	last := p.PhaseOn(domain.Always().Last) // so that a planned rehire counts
	leftOn := last.Employment.LeftOn
	until := leftOn.AddDays(g.Days)
	if !g.Set || !p.Listed() || last.Status != domain.Left || !today.After(until) {
		return false
	}
	for _, c := range activity {
		switch c.Event.(type) {
		case account.PersonLinked: // what came before was about another tie
			return true
		case account.GraceEnded:
			return !c.RecordedOn.After(leftOn)
		case account.Enabled:
			if c.RecordedOn.After(until) {
				return false
			}
		}
	}
	return true
}
