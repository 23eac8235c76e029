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
	hired := a.newDay(hiredOn, all, func(v *Values) *civil.Date { return &v.HiredOn })
	left := a.newDay(leftOn, all, func(v *Values) *civil.Date { return &v.LeftOn })
	if i := slices.IndexFunc(all[:len(all)-1], func(e domain.Employment) bool { return !e.HiredOn.IsZero() && e.HiredOn == a.Values.HiredOn }); i >= 0 {
		if left != nil { // of an employment that another has followed
			left.Old.LeftOn, left.Options = all[i].LeftOn, nil
			a.leave(left, Kept, codeDiffers, leftOn)
		}
		return
	}

	// A row may tell of leaving and of coming back at once.
	if left != nil && hired != nil && left.New.LeftOn.Before(hired.New.HiredOn) && latest.LeftOn.IsZero() {
		latest, left = a.end(latest, left), nil
	}
	if hired != nil {
		latest = a.begin(latest, hired)
	}
	if left != nil {
		a.end(latest, left)
	}
}

// newDay is nil for a day that the register has, or had until somebody mended it.
func (a *amendment) newDay(f Field, all []domain.Employment, of func(*Values) *civil.Date) *Difference {
	day := *of(&a.Values)
	stored := func(e domain.Employment) civil.Date { return *of(&Values{HiredOn: e.HiredOn, LeftOn: e.LeftOn}) }
	if day.IsZero() || slices.ContainsFunc(all, func(e domain.Employment) bool { return stored(e) == day }) {
		return nil
	}
	d := a.differ(Subject(f), "", onlyLeave)
	if *of(&d.Old), *of(&d.New) = stored(all[len(all)-1]), day; !a.isNews(d, f, iso(day)) {
		return nil
	}
	return d
}

func (a *amendment) begin(e domain.Employment, d *Difference) domain.Employment {
	day := d.New.HiredOn
	correct := commands.CorrectEmploymentDates{Target: a.target, HiredOn: new(iso(day))}
	switch {
	case !e.LeftOn.IsZero() && day.After(e.LeftOn):
		if d.Old.HiredOn = (civil.Date{}); a.take(d, Added, commands.ResumeEmployment{Target: a.target, On: iso(day)}) {
			return domain.Employment{HiredOn: day}
		}
	case e.HiredOn.IsZero():
		a.take(d, Added, correct)
	case d.Choice == Correction:
		d.Options = onlyCorrect
		a.take(d, Mended, correct)
	default: // a mistake, or a rehire whose leaving was never recorded
		d.Options = onlyCorrect
		a.leave(d, Kept, codeDiffers, hiredOn)
	}
	return e
}

func (a *amendment) end(e domain.Employment, d *Difference) domain.Employment {
	day := d.New.LeftOn
	if d.Old.LeftOn = e.LeftOn; e.LeftOn.IsZero() {
		a.take(d, Added, commands.EndEmployment{Target: a.target, On: iso(day)})
	} else {
		a.take(d, Mended, commands.CorrectEmploymentDates{Target: a.target, LeftOn: new(iso(day))})
	}
	if d.Stored() {
		e.LeftOn = day
	}
	return e
}
