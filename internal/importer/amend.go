package importer

import (
	"strings"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
)

// amendment works out the commands that bring a known person in line with their row.
type amendment struct {
	*Row
	file   *File
	today  civil.Date
	on     civil.Date // the day given for all rows, or zero
	record *domain.Person
	target commands.Target
	diff   Diff

	sinceIsTaken bool // the row's date is its address's first day, and so dates nothing else
	// otherAddress means that the row may be out of date. What it leaves open then warns, and stops no import.
	otherAddress bool
	// lenient means that only further facts want an answer, which stop no import either.
	lenient bool

	// Headings, by why they lead to no command.
	undecided, outdated, differing []string
}

// amend judges each value of the row on its own.
func (r *Row) amend(file *File, on, today civil.Date) {
	p := r.person.record
	a := amendment{Row: r, file: file, today: today, on: on, record: p, target: commands.Target{Person: p.ID(), Version: p.Version()}}
	r.Outcome = Unchanged
	a.address()
	a.details()
	a.employment()
	a.postalAddress()
	if a.diff.Old != a.diff.New {
		r.Diff = new(a.diff)
	}
	if r.change == LeaveOut {
		r.Outcome, r.AsksChange, r.amends, r.Problems = Unchanged, true, nil, nil
		return
	}
	if r.ambiguous && (len(r.amends) > 0 || len(a.undecided) > 0) {
		r.note(domain.Problem{Code: codeKnownTwice, Hint: r.person.Number})
	}
	a.report(codeNeedsChange, a.undecided, a.otherAddress || a.lenient)
	a.report(codeOutdated, a.outdated, true)
	a.report(codeDiffers, a.differing, true)
}

func (a *amendment) send(c commands.Command) {
	if a.amends = append(a.amends, c); a.Outcome == Unchanged {
		a.Outcome = Updated
	}
}

// insisted means that the preview has spoken about this very row.
func (a *amendment) insisted() bool { return a.choice.Change == Move || a.choice.Change == Correction }

// dated returns the day of a real change, or refuses the row.
func (a *amendment) dated(day civil.Date) (_ string, ok bool) {
	if a.diff.On = day; day.IsZero() {
		a.note(domain.Problem{Field: string(since), Code: codeNeedsDate, Warning: a.otherAddress || a.lenient})
	}
	return iso(day), !day.IsZero()
}

func (a *amendment) list(to *[]string, f Field) { add(to, a.file.heading(f)) }

func (a *amendment) warn(code string) {
	a.note(domain.Problem{Code: code, Warning: true, Hint: a.person.Number})
}

func (a *amendment) report(code string, headings []string, warning bool) {
	if len(headings) > 0 {
		a.note(domain.Problem{Code: code, Warning: warning, Value: strings.Join(headings, ", "), Hint: a.person.Number})
	}
}
