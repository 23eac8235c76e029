package importer

import (
	"cmp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
)

// detailsEdit is today's details, and what the row's corrections and its real changes each make of them.
type detailsEdit struct {
	old, mended, changed domain.Details
	day                  civil.Date // of the changes that have one
}

// details amends the facts about the person. An empty cell says nothing.
func (a *amendment) details() {
	old := a.record.DetailsOn(a.today)
	e := &detailsEdit{old: old, mended: old, changed: old, day: a.detailsDay()}
	a.number(e)
	a.facts(e, domain.Alone)
	a.name(e)
	a.facts(e, domain.InParticulars, domain.InAssignment, domain.InCustom)
	a.sendDetails(e)
}

// detailsDay takes the row's own day, unless that is only since when the person has had their address.
func (a *amendment) detailsDay() civil.Date {
	if a.place == (place{}) || a.outcome() == Moved {
		return cmp.Or(a.Values.Since, a.answers.On)
	}
	return a.answers.On
}

var (
	numberFact = plainFacts[slices.IndexFunc(plainFacts, func(f domain.Fact) bool { return Field(f.Name) == number })]
	nameFacts  = domain.PersonFacts(domain.InName)
)

func (a *amendment) number(e *detailsEdit) {
	typed := caseless(a.Values.Number)
	if typed == "" || typed == caseless(e.old.Number) || typed == bare(e.old.Number) {
		return
	}
	d := a.differ(Subject(number), Move, moveOrCorrect)
	d.Old.Number, d.New.Number = e.old.Number, a.Values.Number
	if slices.Contains(a.past.values, value{number, typed}) {
		d.Options = nil
		a.leave(d, Kept, codeOutdated, number)
		return
	}
	a.judge(e, d, numberFact)
}

// facts judges the row's facts of some groups, the number aside.
func (a *amendment) facts(e *detailsEdit, groups ...domain.FactGroup) {
	for _, fact := range a.file.facts {
		f := Field(fact.Name)
		if f == number || !slices.Contains(groups, fact.Group()) {
			continue
		}
		typed, stored := fact.Of(a.Values.Details), fact.Of(e.old)
		if typed == stored || typed == "" || visible(spelling(fact, typed)) == visible(spelling(fact, stored)) {
			continue
		}
		d := a.differ(Subject(f), proposal(mistyped(typed, stored)), moveOrCorrect)
		d.further = !fact.Basic
		fact.Set(&d.Old.Details, stored)
		fact.Set(&d.New.Details, typed)
		if a.isNews(d, f, spelling(fact, typed)) {
			a.judge(e, d, fact)
		}
	}
}

// typewritten undoes what a word processor makes of apostrophes and hyphens.
var typewritten = strings.NewReplacer("’", "'", "‘", "'", "‐", "-", "‑", "-", "–", "-")

// name judges each of its columns. A whole name is one value, since it may have been split in another place.
func (a *amendment) name(e *detailsEdit) {
	old, typed := e.old.Name, a.typedName(e.old.Name)
	if typed == (domain.Name{}) || visible(typed.Full()) == visible(old.Full()) {
		return
	}
	if a.change != Correction && typewritten.Replace(typed.Full()) == typewritten.Replace(old.Full()) {
		return
	}
	swapped := mistyped(typed.Given, old.Family) && mistyped(typed.Family, old.Given)
	var news bool
	part := func(f Field, text, stored string, facts ...domain.Fact) {
		d := a.differ(Subject(f), proposal(swapped || mistyped(text, stored)), moveOrCorrect)
		copyFacts(&d.Old.Details, e.old, facts)
		copyFacts(&d.New.Details, domain.Details{Name: typed}, facts)
		if visible(text) != visible(stored) && a.isNews(d, f, text) {
			a.judge(e, d, facts...)
			news = news || d.Choice != LeaveOut
		}
	}
	if a.file.has(wholeName) {
		part(wholeName, typed.Full(), old.Full(), nameFacts...)
	} else {
		for _, fact := range nameFacts {
			part(Field(fact.Name), fact.Of(domain.Details{Name: typed}), fact.Of(e.old), fact)
		}
	}
	if news && !shareAWord(typed, old) {
		a.note(domain.Problem{Code: codeOtherName, Warning: true, Hint: a.past.Number})
	}
}

// typedName keeps a part for which the file has no column.
func (a *amendment) typedName(old domain.Name) domain.Name {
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

// judge needs the word "move" and a day only for what has a date. The other changes lose nothing.
func (a *amendment) judge(e *detailsEdit, d *Difference, facts ...domain.Fact) {
	fact, column := facts[0], Field(d.Of)
	dated := fact.Group() == domain.InName || fact.Group() == domain.InAssignment
	switch {
	case d.further && !slices.ContainsFunc(a.past.values, func(v value) bool { return v.field == column }):
		d.Proposal, d.Options = "", nil // a first value is no change in their life
		a.take(d, Added)
	case fact.Group() == domain.InParticulars && !fact.Contact: // it is for life, so a file can only correct it
		if d.Proposal = ""; !slices.Contains(a.past.values, value{column, visible(fact.Of(d.New.Details))}) {
			d.Options = onlyLeave
		}
		a.take(d, Mended)
	case d.Choice == Correction:
		a.take(d, Mended)
	case !dated:
		a.take(d, Changed)
	case d.Choice != Move:
		a.leave(d, Undecided, codeNeedsChange, column)
	case !e.day.IsZero() && a.heldOn(e, d, facts):
		a.leave(d, Kept, codeHeldThen, column)
	default:
		a.changeOn(d, e.day, column)
	}
	if d.Stored() {
		if copyFacts(&e.changed, d.New.Details, facts); d.Fate != Changed {
			copyFacts(&e.mended, d.New.Details, facts)
		}
	}
}

// heldOn reports whether a change would be none on its day. What the row has as it is today is no change, whatever holds then.
func (a *amendment) heldOn(e *detailsEdit, d *Difference, facts []domain.Fact) bool {
	then := a.record.DetailsOn(e.day)
	return !slices.ContainsFunc(facts, func(f domain.Fact) bool {
		return f.Of(d.New.Details) != f.Of(e.old) && f.Of(d.New.Details) != f.Of(then)
	})
}

// sendDetails corrects first, so that a real change follows the right values.
func (a *amendment) sendDetails(e *detailsEdit) {
	from, to := e.mended, e.changed
	if from != e.old {
		a.amends = append(a.amends, commands.WithFacts(commands.CorrectDetails{Target: a.target, Custom: from.Custom.Since(e.old.Custom)}, changed(e.old, from)))
	}
	if to.Number != from.Number {
		a.amends = append(a.amends, commands.ChangeNumber{Target: a.target, Number: to.Number})
	}
	if to.Email != from.Email {
		a.amends = append(a.amends, commands.ChangeEmail{Target: a.target, Email: to.Email})
	}
	if to.Particulars != from.Particulars {
		a.amends = append(a.amends, commands.WithFacts(commands.ChangeContact{Target: a.target}, changed(from, to)))
	}
	if to.Custom != from.Custom {
		a.amends = append(a.amends, commands.ChangeCustomFields{Target: a.target, Custom: to.Custom.Since(from.Custom)})
	}
	if to.Name != from.Name {
		then := a.record.DetailsOn(e.day).Name
		name := then.Amended(from.Name, to.Name)
		a.amends = append(a.amends, commands.ChangeName{Target: a.target, GivenName: name.Given, FamilyName: name.Family, On: iso(e.day), Shown: &then})
	}
	if to.Assignment != from.Assignment {
		a.amends = append(a.amends, commands.WithFacts(commands.Transfer{Target: a.target, On: iso(e.day)}, changed(from, to)))
	}
}

func copyFacts(to *domain.Details, from domain.Details, facts []domain.Fact) {
	for _, fact := range facts {
		fact.Set(to, fact.Of(from))
	}
}

// spelling is the same for two ways of writing one value.
func spelling(f domain.Fact, value string) string {
	switch f.Kind {
	case domain.EmailFact:
		return caseless(value)
	case domain.PhoneFact: // a spreadsheet drops the plus or the zero of a number that it takes for a figure
		return cmp.Or(strings.TrimLeft(digitsOf(value), "0"), value)
	default:
		return value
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
