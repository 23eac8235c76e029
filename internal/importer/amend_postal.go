package importer

import (
	"cmp"
	"errors"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
)

// postalAddress needs no word on move or correction where the row's own first day settles that. An empty cell ends nothing.
func (a *amendment) postalAddress() {
	row, all := a.Values.Postal, a.record.PostalAddresses()
	if row == (domain.PostalAddress{}) {
		return
	}
	same, known := a.samePostalAddress(all)
	then := a.record.PostalAddressOn(cmp.Or(row.From, a.today))
	d := a.differ(OfPostalAddress, proposal(!known && mistypedAddress(a.postalOver(then.Address), then.Address)), moveOrCorrect)
	d.Old.Postal, d.New.Postal = then, row
	switch {
	case known && !same.Until.IsZero() && row.From.After(same.Until) && d.Choice != Correction: // it is used again
		a.setPostalAddress(d)
	case known && row.From.IsZero() && row.Until.IsZero() && !same.Period().Contains(a.today):
		d.Options = nil
		a.leave(d, Kept, codeOutdated, postalStreet)
	case known:
		a.mendPostalAddress(same)
	case !a.isNews(d, postalStreet, postalText(row.Address)):
	case len(all) == 0:
		d.Options = onlyLeave
		a.setPostalAddress(d)
	case d.Choice == Correction && then != domain.PostalAddress{}:
		d.Old.Postal, d.New.Postal = domain.PostalAddress{Address: then.Address}, domain.PostalAddress{Address: a.postalOver(then.Address)}
		a.mendPostalAddress(then, d)
	case !row.From.IsZero() && row.From != then.From:
		a.setPostalAddress(d)
	case row.From.IsZero() && d.Choice == Move && !a.answers.On.IsZero():
		d.New.Postal.From = a.answers.On
		a.setPostalAddress(d)
	default:
		if a.leave(d, Undecided, ""); d.Fate == Undecided {
			a.note(domain.Problem{Field: string(postalStreet), Code: codePostalUndecided, Warning: true, Hint: a.past.Number})
		}
	}
}

// samePostalAddress finds the row's address among the person's: the latest that has begun by the row's day, or else the first.
func (a *amendment) samePostalAddress(all []domain.PostalAddress) (same domain.PostalAddress, found bool) {
	for _, stored := range all {
		if a.postalOver(stored.Address) == stored.Address && (!found || !stored.From.After(cmp.Or(a.Values.Postal.From, a.today))) {
			same, found = stored, true
		}
	}
	return same, found
}

// postalOver is [place.over] for the postal address.
func (a *amendment) postalOver(stored domain.Address) domain.Address {
	to := a.Values.Postal.Address
	for _, part := range addressParts {
		if !a.file.has(Field(postalPrefix + part.Name)) {
			*part.In(&to) = part.Of(stored)
		}
	}
	if samePostcode(to, stored) {
		to.PostalCode = stored.PostalCode
	}
	return to
}

func (a *amendment) setPostalAddress(d *Difference) {
	to := d.New.Postal
	if d.Choice == LeaveOut || !a.mayDo(func(p *domain.Person) error { return p.SetPostalAddress(to.Address, to.From, to.Until) }) {
		a.leave(d, Kept, "")
		return
	}
	d.Old.Postal = a.record.PostalAddressOn(to.From)
	a.take(d, Changed, setPostalAddress(a.target, to))
}

// mendPostalAddress takes the row's days, and the correction of the address if there is one, all together or none of them.
func (a *amendment) mendPostalAddress(stored domain.PostalAddress, mendings ...*Difference) {
	entered, _ := a.record.EnteredPostalAddress(stored.ID)
	right := entered
	for _, d := range mendings {
		right.Address = d.New.Postal.Address
	}
	// A day that the register lacks is taken. It replaces one only as a correction.
	day := func(f Field, of func(*domain.PostalAddress) *civil.Date) {
		typed, has := *of(&a.Values.Postal), *of(&stored)
		d := a.differ(Subject(f), "", onlyCorrect)
		switch *of(&d.Old.Postal), *of(&d.New.Postal) = has, typed; {
		case typed.IsZero() || typed == has || !a.isNews(d, f, iso(typed)):
		case d.Choice == LeaveOut || !has.IsZero() && d.Choice != Correction:
			a.leave(d, Kept, codeDiffers, f)
		default:
			*of(&right), mendings = typed, append(mendings, d)
		}
	}
	day(postalFrom, func(p *domain.PostalAddress) *civil.Date { return &p.From })
	day(postalUntil, func(p *domain.PostalAddress) *civil.Date { return &p.Until })
	if right == entered {
		return
	}
	if !a.mayDo(func(p *domain.Person) error { return p.CorrectPostalAddress(right) }) {
		a.Differences = append(a.Differences, mendings...)
		return
	}
	for _, d := range mendings {
		a.take(d, Mended)
	}
	if stored.Until.IsZero() && right.Address == entered.Address && right.From == entered.From {
		a.amends = append(a.amends, commands.EndPostalAddress{Target: a.target, PostalAddress: right.ID.String(), On: iso(right.Until)})
		return
	}
	a.amends = append(a.amends, commands.CorrectPostalAddress{
		Target: a.target, PostalAddress: right.ID.String(), FromFile: true,
		Address: new(commands.Address(right.Address)), From: new(iso(right.From)), Until: new(iso(right.Until)),
	})
}

// mayDo tries a change on a copy of the person, since a refusal of the command would refuse the whole row.
func (a *amendment) mayDo(change func(*domain.Person) error) bool {
	refusal, refused := errors.AsType[domain.Refusal](change(a.record.PostalCopy()))
	for i := range refusal {
		if refusal[i].Field == "on" {
			refusal[i].Field = "from"
		}
		refusal[i].Field = postalPrefix + cmp.Or(refusal[i].Field, string(street))
	}
	if refused {
		a.leavePostalAddressOut(refusal)
	}
	return !refused
}
