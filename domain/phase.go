package domain

import (
	"slices"
	"sort"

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
	names, assignments, employments := p.Names(), p.Assignments(), p.Employments()
	starts := []civil.Date{Always().First}
	for _, name := range names {
		starts = append(starts, name.From)
	}
	for _, assignment := range assignments {
		starts = append(starts, assignment.From)
	}
	for _, e := range employments {
		starts = append(starts, e.Period().First, e.Period().Last.AddDays(1))
	}
	slices.SortFunc(starts, civil.Date.Compare)

	var phases []Phase
	for i := range starts {
		if period, ok := Always().divide(starts, i); ok {
			phase := Phase{Period: period, Name: valueOn(names, period.First), Assignment: valueOn(assignments, period.First)}
			phases = append(phases, phase.among(employments))
		}
	}
	return phases
}

// TurningDays returns the days on which a fact or an address changes, in either of two states of a person.
// They are in order, and begin with the first day of [Always]. Between them, no difference of the two begins or ends.
func TurningDays(before, after *Person) []civil.Date {
	days := []civil.Date{Always().First}
	for _, p := range []*Person{before, after} {
		for _, r := range p.Timeline() {
			for _, w := range r.Wordings {
				days = append(days, w.Period.First)
			}
		}
		for _, a := range p.PostalAddresses() {
			if days = append(days, a.Period().First); a.Period().Last != Always().Last {
				days = append(days, a.Until.AddDays(1))
			}
		}
		for _, phase := range p.Phases() {
			days = append(days, phase.Period.First)
		}
	}
	slices.SortFunc(days, civil.Date.Compare)
	return slices.Compact(days)
}

// valueOn takes values by date.
func valueOn[T comparable](values []Dated[T], day civil.Date) (value T) {
	if begun := sort.Search(len(values), func(i int) bool { return values[i].From.After(day) }); begun > 0 {
		return values[begun-1].Value
	}
	return value
}

// PhaseOn returns what holds on one day.
func (p *Person) PhaseOn(day civil.Date) Phase {
	details := p.DetailsOn(day)
	return Phase{Period: Period{day, day}, Name: details.Name, Assignment: details.Assignment}.among(p.Employments())
}

// among adds where the phase stands among the employments, which are oldest first.
func (p Phase) among(employments []Employment) Phase {
	for i, e := range employments {
		switch period := e.Period(); {
		case period.Contains(p.Period.First):
			p.Employment, p.Status = e, Employed
			return p
		case period.Last.Before(p.Period.First):
			p.Employment, p.Status = e, Left
		case i == 0:
			p.Employment = e
		case p.Status == Left:
			p.RehiredOn = e.HiredOn
			return p
		}
	}
	return p
}
