package importer

import (
	"slices"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
)

// employment amends the first and last day of work. An empty cell says nothing.
func (a *amendment) employment() {
	all := a.record.Employments()
	if len(all) == 0 {
		return
	}
	latest := all[len(all)-1]
	hired := a.newDay(hiredOn, a.Values.HiredOn, all, func(e domain.Employment) civil.Date { return e.HiredOn })
	left := a.newDay(leftOn, a.Values.LeftOn, all, func(e domain.Employment) civil.Date { return e.LeftOn })
	if slices.ContainsFunc(all[:len(all)-1], func(e domain.Employment) bool { return !e.HiredOn.IsZero() && e.HiredOn == a.Values.HiredOn }) {
		if !left.IsZero() { // of an employment that another has followed
			a.list(&a.differing, leftOn)
		}
		return
	}

	// A row may tell of leaving and of coming back at once.
	if !left.IsZero() && left.Before(hired) && latest.LeftOn.IsZero() {
		latest, left = a.end(latest, left), civil.Date{}
	}
	switch {
	case hired.IsZero():
	case !latest.LeftOn.IsZero() && hired.After(latest.LeftOn):
		a.diff.New.HiredOn, latest = hired, domain.Employment{HiredOn: hired}
		a.send(commands.ResumeEmployment{Target: a.target, On: iso(hired)})
	case latest.HiredOn.IsZero() || a.change == Correction:
		a.diff.Old.HiredOn, a.diff.New.HiredOn = latest.HiredOn, hired
		a.send(commands.CorrectEmploymentDates{Target: a.target, HiredOn: new(iso(hired))})
	default: // a mistake, or a rehire whose leaving was never recorded
		a.diff.Old.HiredOn, a.diff.New.HiredOn, a.AsksChange = latest.HiredOn, hired, true
		a.list(&a.differing, hiredOn)
	}
	if !left.IsZero() {
		a.end(latest, left)
	}
}

// newDay is zero for a day that the register has, or had until somebody mended it.
func (a *amendment) newDay(f Field, day civil.Date, all []domain.Employment, of func(domain.Employment) civil.Date) civil.Date {
	if slices.ContainsFunc(all, func(e domain.Employment) bool { return of(e) == day }) || !a.takes(f, iso(day), "") {
		return civil.Date{}
	}
	return day
}

func (a *amendment) end(e domain.Employment, on civil.Date) domain.Employment {
	a.diff.Old.LeftOn, a.diff.New.LeftOn = e.LeftOn, on
	if e.LeftOn.IsZero() {
		a.send(commands.EndEmployment{Target: a.target, On: iso(on)})
	} else {
		a.send(commands.CorrectEmploymentDates{Target: a.target, LeftOn: new(iso(on))})
	}
	e.LeftOn = on
	return e
}
