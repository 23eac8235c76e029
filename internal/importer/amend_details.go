package importer

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
)

// details amends the facts about the person. An empty cell says nothing.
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
	a.takeFacts(&to, domain.Alone)
	if name := a.name(old.Name); a.takes(wholeName, name.Full(), old.Name.Full()) {
		if to.Name = name; !shareAWord(name, old.Name) {
			a.warn(codeOtherName)
		}
	}
	a.takeFacts(&to, domain.InParticulars, domain.InAssignment, domain.InCustom)
	if to == old {
		return
	}
	a.diff.Old.Details, a.diff.New.Details = old, to
	if a.change == Correction {
		a.AsksChange = true
		a.correct(old, to)
	} else if old = a.complete(old, to); old != to {
		a.AsksChange = true
		a.changeDetails(old, to)
	}
}

func (a *amendment) correct(old, to domain.Details) {
	a.send(commands.WithFacts(commands.CorrectDetails{Target: a.target, Custom: to.Custom.Since(old.Custom)}, changed(old, to)))
}

// takeFacts takes the row's news of some groups, the number aside.
func (a *amendment) takeFacts(to *domain.Details, groups ...domain.FactGroup) {
	for _, fact := range a.file.facts {
		f, typed := Field(fact.Name), fact.Of(a.Values.Details)
		if f != number && slices.Contains(groups, fact.Group()) && a.takes(f, spelling(fact, typed), spelling(fact, fact.Of(*to))) {
			fact.Set(to, typed)
		}
	}
}

// spelling is the same for two ways of writing one value.
func spelling(f domain.Fact, value string) string {
	switch f.Kind {
	case domain.EmailFact:
		return caseless(value)
	case domain.PhoneFact: // a spreadsheet drops the plus or the zero of a number that it takes for a figure
		digits := strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return r
			}
			return -1
		}, value)
		return cmp.Or(strings.TrimLeft(digits, "0"), value)
	default:
		return value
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

// changeDetails needs the word "move" and a day only for what has a date. The other changes lose nothing.
func (a *amendment) changeDetails(old, to domain.Details) {
	if to.Number != old.Number {
		a.send(commands.ChangeNumber{Target: a.target, Number: to.Number})
	}
	if to.Email != old.Email {
		a.send(commands.ChangeEmail{Target: a.target, Email: to.Email})
	}
	if to.Particulars != old.Particulars {
		a.send(commands.WithFacts(commands.ChangeContact{Target: a.target}, changed(old, to)))
	}
	if to.Custom != old.Custom {
		a.send(commands.ChangeCustomFields{Target: a.target, Custom: to.Custom.Since(old.Custom)})
	}
	a.lenient = onlyFurther(old, to) && len(a.undecided) == 0
	renamed, transferred := to.Name != old.Name, to.Assignment != old.Assignment
	if a.change != Move {
		a.listDated(old, to)
		return
	}
	if !renamed && !transferred {
		return
	}
	on, ok := a.dated(a.detailsDay())
	if !ok {
		a.withholdDated(old, to)
	}
	// What the row has as it is today is no change, whatever holds on that day.
	if then := a.record.DetailsOn(a.diff.On); ok {
		if name := then.Name.Amended(old.Name, to.Name); name != then.Name {
			a.send(commands.ChangeName{Target: a.target, GivenName: name.Given, FamilyName: name.Family, On: on})
		}
		if then.Assignment.Amended(old.Assignment, to.Assignment) != then.Assignment {
			a.send(commands.WithFacts(commands.Transfer{Target: a.target, On: on}, changed(old, to)))
		}
	}
}

func (a *amendment) detailsDay() civil.Date {
	if a.sinceIsTaken {
		return a.on
	}
	return cmp.Or(a.Values.Since, a.on)
}

func (a *amendment) withholdDated(old, to domain.Details) {
	a.Withheld.Old.Name, a.Withheld.Old.Assignment = old.Name, old.Assignment
	a.Withheld.New.Name, a.Withheld.New.Assignment = to.Name, to.Assignment
	a.diff.New.Name, a.diff.New.Assignment = old.Name, old.Assignment
}

func (a *amendment) listDated(old, to domain.Details) {
	a.withholdDated(old, to)
	if to.Name != old.Name {
		a.list(&a.undecided, a.column(wholeName))
	}
	for _, fact := range domain.PersonFacts(domain.InAssignment) {
		if fact.Of(old) != fact.Of(to) {
			a.list(&a.undecided, Field(fact.Name))
		}
	}
}

// changed gives a command the facts that differ, and leaves the others out.
func changed(old, to domain.Details) func(domain.Fact) *string {
	return func(f domain.Fact) *string {
		if f.Of(old) == f.Of(to) {
			return nil
		}
		return new(f.Of(to))
	}
}
