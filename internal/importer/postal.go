package importer

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"domicile/commands"
	"domicile/domain"
)

// A postal address has the columns of an address after a prefix, and two for its days. Like a further fact, it never stops an import.
const (
	postalPrefix       = "postal_"
	postalStreet Field = "postal_street"
	postalFrom   Field = "postal_from"
	postalUntil  Field = "postal_until"
)

var postalFields = func() (all []Field) {
	for _, part := range addressParts {
		all = append(all, Field(postalPrefix+part.Name))
	}
	return append(all, postalFrom, postalUntil)
}()

// postalAddress is zero if the row has no more of one than a country. If a cell is at fault, all of it is left out.
func (c cells) postalAddress(calendar *calendar, defaultCountry string) domain.PostalAddress {
	if !slices.ContainsFunc(postalFields, func(f Field) bool { return f != postalPrefix+countryField && c.file.cell(c.source, f) != "" }) {
		return domain.PostalAddress{}
	}
	before := len(c.row.Problems)
	var typed domain.Address
	for _, part := range addressParts {
		if f := Field(postalPrefix + part.Name); f == postalPrefix+postalCode {
			*part.In(&typed) = c.code(f)
		} else {
			*part.In(&typed) = c.text(f)
		}
	}
	from, until := calendar.read(c, postalFrom), calendar.read(c, postalUntil)
	var a domain.PostalAddress
	if typed != (domain.Address{Country: typed.Country}) || !from.IsZero() || !until.IsZero() { // a database writes NULL
		var problems []domain.Problem
		typed.Country = cmp.Or(typed.Country, defaultCountry)
		a, problems = commands.CheckPostalAddress(commands.Address(typed), iso(from), iso(until), calendar.today)
		for _, p := range problems {
			p.Field = postalPrefix + p.Field
			c.row.note(p)
		}
	}
	if noted := c.row.Problems[before:]; slices.ContainsFunc(noted, func(p domain.Problem) bool { return !p.Warning }) {
		c.row.Problems = c.row.Problems[:before]
		c.row.leavePostalAddressOut(slices.Clone(noted))
		return domain.PostalAddress{}
	}
	return a
}

func (r *Row) leavePostalAddressOut(why []domain.Problem) {
	for _, p := range why {
		p.Warning, p.Offer = true, domain.Offer{}
		r.note(p)
	}
	r.note(domain.Problem{Field: string(postalStreet), Code: codePostalLeftOut, Warning: true})
}

func setPostalAddress(target commands.Target, a domain.PostalAddress) commands.Command {
	return commands.SetPostalAddress{Target: target, Address: commands.Address(a.Address), On: iso(a.From), Until: iso(a.Until), FromFile: true}
}

// postalText stands for an address among the values that a person has had.
func postalText(a domain.Address) string {
	return strings.Join([]string{a.Street, a.Extra, a.PostalCode, a.City}, "|")
}

// postalAddress needs no word on move or correction where the row's own first day settles that. An empty cell ends nothing.
func (a *amendment) postalAddress() {
	row, all := a.Values.Postal, a.record.PostalAddresses()
	if row == (domain.PostalAddress{}) {
		return
	}
	same, known := a.samePostalAddress(all)
	then := a.record.PostalAddressOn(cmp.Or(row.From, a.today))
	switch {
	case known && !same.Until.IsZero() && row.From.After(same.Until) && a.change != Correction: // it is used again
		a.setPostalAddress(row)
	case known && row.From.IsZero() && row.Until.IsZero() && !same.Period().Contains(a.today):
		a.list(&a.outdated, postalStreet)
	case known:
		a.mendPostalAddress(same, same.Address)
	case !a.takes(postalStreet, postalText(row.Address), ""):
	case len(all) == 0:
		a.setPostalAddress(row)
	case a.change == Correction && then != domain.PostalAddress{}:
		a.AsksChange = true
		a.mendPostalAddress(then, a.postalOver(then.Address))
	case !row.From.IsZero() && row.From != then.From:
		a.setPostalAddress(row)
	case row.From.IsZero() && a.change == Move && !a.on.IsZero():
		a.AsksChange, row.From = true, a.on
		a.setPostalAddress(row)
	default:
		a.AsksChange, a.diff.Old.Postal, a.diff.New.Postal = true, then, row
		a.note(domain.Problem{Field: string(postalStreet), Code: codePostalUndecided, Warning: true, Hint: a.person.Number})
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

func (a *amendment) setPostalAddress(to domain.PostalAddress) {
	if a.mayDo(func(p *domain.Person) error { return p.SetPostalAddress(to.Address, to.From, to.Until) }) {
		a.diff.Old.Postal, a.diff.New.Postal = a.record.PostalAddressOn(to.From), to
		a.send(setPostalAddress(a.target, to))
	}
}

// mendPostalAddress takes a day that the register lacks. It replaces one only as a correction.
func (a *amendment) mendPostalAddress(stored domain.PostalAddress, address domain.Address) {
	entered, _ := a.record.EnteredPostalAddress(stored.ID)
	row, right := a.Values.Postal, entered
	takes := func(f Field, typed, has string) bool {
		if !a.takes(f, typed, has) {
			return false
		}
		if has != "" && a.change != Correction {
			a.AsksChange = true
			a.list(&a.differing, f)
			return false
		}
		return true
	}
	if right.Address = address; takes(postalFrom, iso(row.From), iso(stored.From)) {
		right.From = row.From
	}
	if takes(postalUntil, iso(row.Until), iso(stored.Until)) {
		right.Until = row.Until
	}
	if right == entered || !a.mayDo(func(p *domain.Person) error { return p.CorrectPostalAddress(right) }) {
		return
	}
	a.diff.Old.Postal, a.diff.New.Postal = entered, right
	if stored.Until.IsZero() && right.Address == entered.Address && right.From == entered.From {
		a.send(commands.EndPostalAddress{Target: a.target, PostalAddress: right.ID.String(), On: iso(right.Until)})
		return
	}
	a.send(commands.CorrectPostalAddress{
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
