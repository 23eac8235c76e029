package domain

import (
	"slices"

	"cloud.google.com/go/civil"
)

// Status says whether a person works here on a day.
type Status int

// A person is Joining before their first employment, and has Left after or between employments.
const (
	Joining Status = iota
	Employed
	Left
)

// Phase is a period in which a person's name, assignment and employment stay the same.
type Phase struct {
	Period     Period
	Name       Name
	Assignment Assignment
	Employment Employment // the latest that has begun, or else the first
	Status     Status
	RehiredOn  civil.Date // between two employments, the first day of the next
}

// PlannedRehire returns the first day of the next employment, if the person is between two and that day is still ahead.
// Until then they count as a new hire does, and not as a leaver. Otherwise it is zero.
func (p Phase) PlannedRehire(today civil.Date) civil.Date {
	if p.RehiredOn.After(today) {
		return p.RehiredOn
	}
	return civil.Date{}
}

// Phases divides all of time, so that exactly one holds on any day.
func (p *Person) Phases() []Phase {
	starts := []civil.Date{Always().First}
	for _, name := range p.Names() {
		starts = append(starts, name.From)
	}
	for _, assignment := range p.Assignments() {
		starts = append(starts, assignment.From)
	}
	for _, e := range p.Employments() {
		starts = append(starts, e.Period().First, e.Period().Last.AddDays(1))
	}
	slices.SortFunc(starts, civil.Date.Compare)

	var phases []Phase
	for i := range starts {
		if period, ok := Always().divide(starts, i); ok {
			phase := p.PhaseOn(period.First)
			phase.Period = period
			phases = append(phases, phase)
		}
	}
	return phases
}

// PhaseOn returns what holds on one day.
func (p *Person) PhaseOn(day civil.Date) Phase {
	details := p.DetailsOn(day)
	phase := Phase{Period: Period{day, day}, Name: details.Name, Assignment: details.Assignment}
	for i, e := range p.Employments() {
		switch {
		case e.Period().Contains(day):
			phase.Employment, phase.Status = e, Employed
			return phase
		case e.Period().Last.Before(day):
			phase.Employment, phase.Status = e, Left
		case i == 0:
			phase.Employment = e
		case phase.Status == Left:
			phase.RehiredOn = e.HiredOn
			return phase
		}
	}
	return phase
}
