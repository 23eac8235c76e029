package importer

import (
	"cmp"
	"slices"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
)

// details amends number, e-mail, name and assignment. An empty cell says nothing.
func (a *amendment) details() {
	old := a.record.DetailsOn(a.today)
	to, row := old, a.Values.Details
	switch {
	case row.Number == "", a.traits.number == caseless(old.Number), a.traits.number == bare(old.Number):
	case slices.Contains(a.person.numbers, a.traits.number):
		a.list(&a.outdated, number)
	default:
		to.Number = row.Number
	}
	if caseless(row.Email) != caseless(old.Email) && a.takes(email, row.Email, old.Email) {
		to.Email = row.Email
	}
	if name := a.name(old.Name); a.takes(wholeName, name.Full(), old.Name.Full()) {
		if to.Name = name; !shareAWord(name, old.Name) {
			a.warn(codeOtherName)
		}
	}
	if a.takes(department, row.Assignment.Department, old.Assignment.Department) {
		to.Assignment.Department = row.Assignment.Department
	}
	if a.takes(payrollGroup, row.Assignment.PayrollGroup, old.Assignment.PayrollGroup) {
		to.Assignment.PayrollGroup = row.Assignment.PayrollGroup
	}
	if to == old {
		return
	}
	a.diff.Old.Details, a.diff.New.Details, a.AsksChange = old, to, true
	if a.change == Correction {
		a.correctDetails(old, to)
	} else {
		a.changeDetails(old, to)
	}
}

// name keeps a part for which the file has no column.
func (a *amendment) name(old domain.Name) domain.Name {
	name := a.Values.Name
	if name != (domain.Name{}) && !a.file.has(wholeName) {
		if !a.file.has(givenName) {
			name.Given = old.Given
		}
		if !a.file.has(familyName) {
			name.Family = old.Family
		}
	}
	return name
}

// takes reports whether a value is news. One that the person had before is not, unless the preview insists.
func (a *amendment) takes(f Field, typed, stored string) bool {
	if typed == "" || visible(typed) == visible(stored) {
		return false
	}
	if a.person.had(f, typed) && !a.insisted() {
		a.AsksChange = true
		a.list(&a.outdated, a.column(f))
		return false
	}
	return true
}

// column picks one of the name's columns to stand for it.
func (a *amendment) column(f Field) Field {
	switch {
	case f != wholeName:
		return f
	case a.file.has(givenName) && visible(a.Values.Name.Given) != visible(a.person.Name.Given):
		return givenName
	default:
		return familyName
	}
}

func (a *amendment) correctDetails(old, to domain.Details) {
	a.send(commands.CorrectDetails{
		Target: a.target, Number: ifChanged(old.Number, to.Number), Email: ifChanged(old.Email, to.Email),
		GivenName: ifChanged(old.Name.Given, to.Name.Given), FamilyName: ifChanged(old.Name.Family, to.Name.Family),
		Department:   ifChanged(old.Assignment.Department, to.Assignment.Department),
		PayrollGroup: ifChanged(old.Assignment.PayrollGroup, to.Assignment.PayrollGroup),
	})
}

// changeDetails needs the word "move" and a day only for what has a date. A new number or e-mail address loses nothing.
func (a *amendment) changeDetails(old, to domain.Details) {
	if to.Number != old.Number {
		a.send(commands.ChangeNumber{Target: a.target, Number: to.Number})
	}
	if to.Email != old.Email {
		a.send(commands.ChangeEmail{Target: a.target, Email: to.Email})
	}
	department, group := ifChanged(old.Assignment.Department, to.Assignment.Department), ifChanged(old.Assignment.PayrollGroup, to.Assignment.PayrollGroup)
	renamed, transferred := to.Name != old.Name, to.Assignment != old.Assignment
	if a.change != Move {
		a.listDetails(renamed, department != nil, group != nil)
		return
	}
	if !renamed && !transferred {
		return
	}
	on, ok := a.dated(a.detailsDay())
	// What the row has as it is today is no change, whatever holds on that day.
	if then := a.record.DetailsOn(a.diff.On); ok {
		if name := then.Name.Amended(old.Name, to.Name); name != then.Name {
			a.send(commands.ChangeName{Target: a.target, GivenName: name.Given, FamilyName: name.Family, On: on})
		}
		if then.Assignment.Amended(old.Assignment, to.Assignment) != then.Assignment {
			a.send(commands.Transfer{Target: a.target, Department: department, PayrollGroup: group, On: on})
		}
	}
}

func (a *amendment) detailsDay() civil.Date {
	if a.sinceIsTaken {
		return a.on
	}
	return cmp.Or(a.Values.Since, a.on)
}

func (a *amendment) listDetails(name, inDepartment, inGroup bool) {
	if name {
		a.list(&a.undecided, a.column(wholeName))
	}
	if inDepartment {
		a.list(&a.undecided, department)
	}
	if inGroup {
		a.list(&a.undecided, payrollGroup)
	}
}

func ifChanged(old, now string) *string {
	if old == now {
		return nil
	}
	return &now
}
