package importer

import (
	"cmp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
)

// amendment lists the differences between a known person and their row, and the commands for those that are taken.
// Each difference begins with differ, and ends in take or leave.
type amendment struct {
	*Row
	file    *File
	answers Answers
	today   civil.Date
	record  *domain.Person
	target  commands.Target
}

// amend judges each value of the row on its own.
func (r *Row) amend(file *File, answers Answers, today civil.Date) {
	p := r.past.record
	a := amendment{Row: r, file: file, answers: answers, today: today, record: p, target: commands.Target{Person: p.ID(), Version: p.Version()}}
	if r.past.withheld {
		a.withoutAddresses()
	} else {
		a.address()
		a.details()
		a.employment()
		a.postalAddress()
	}
	a.protection()
	if r.Outcome = a.outcome(); r.change == LeaveOut {
		r.Problems = nil
		return
	}
	if r.ambiguous && (len(r.amends) > 0 || len(a.remarked(codeNeedsChange)) > 0) {
		r.note(domain.Problem{Code: codeKnownTwice, Hint: r.past.Number})
	}
	a.report()
}

// differ gives a value its word: the preview's for it, else the row's, else that for all.
func (a *amendment) differ(of Subject, proposal Change, options []Change) *Difference {
	chosen := cmp.Or(a.choice.Values[of], a.choice.Change)
	d := &Difference{Of: of, Proposal: proposal, Options: options, Choice: cmp.Or(chosen, a.change), insisted: chosen == Move || chosen == Correction}
	switch {
	case a.change == LeaveOut:
		d.Choice = LeaveOut
	case d.Choice == AsProposed:
		d.Choice = proposal
	}
	return d
}

// take reports whether the value is stored, which it is unless the user leaves it out.
func (a *amendment) take(d *Difference, fate Fate, by ...commands.Command) bool {
	if a.Differences = append(a.Differences, d); d.Choice != LeaveOut {
		d.Fate, a.amends = fate, append(a.amends, by...)
	}
	return d.Stored()
}

// leave says why a value is not stored, unless the user leaves it out anyway.
func (a *amendment) leave(d *Difference, fate Fate, why string, columns ...Field) {
	if a.Differences = append(a.Differences, d); d.Choice != LeaveOut {
		d.Fate, d.remark, d.columns = fate, why, columns
	}
}

// changeOn takes a real change on its day, and marks one that looks like a mended typing mistake.
func (a *amendment) changeOn(d *Difference, day civil.Date, columns ...Field) bool {
	if day.IsZero() {
		a.leave(d, Undecided, codeNeedsDate)
		return false
	}
	if !a.take(d, Changed) {
		return false
	}
	if d.On = day; d.Proposal == Correction {
		d.remark, d.columns = codeLikeTypo, columns
	}
	return true
}

// isNews leaves a value alone that the person had before or is going to have, unless the user wants it.
func (a *amendment) isNews(d *Difference, f Field, text string) bool {
	known := value{f, visible(text)}
	if !slices.Contains(a.past.values, known) {
		return true
	}
	if !d.Asks() {
		d.Options = onlyCorrect
	}
	planned := slices.Contains(a.past.planned, known)
	if a.wanted(d, planned) {
		return true
	}
	a.leave(d, doubtedUnless(planned), codeOutdated, f)
	return false
}

func (a *amendment) wanted(d *Difference, planned bool) bool {
	return d.insisted || a.answers.TakeFormer && !planned
}

// doubtedUnless asks nothing about a value that is on its way anyway.
func doubtedUnless(planned bool) Fate {
	if planned {
		return Kept
	}
	return Doubted
}

func (a *amendment) outcome() Outcome {
	for _, d := range a.Differences {
		switch {
		case d.Of == OfAddress && d.Fate == Changed:
			return Moved
		case d.Of == OfAddress && d.Fate == Mended:
			return Corrected
		}
	}
	if len(a.amends) > 0 {
		return Updated
	}
	return Unchanged
}

func (a *amendment) remarked(code string) []*Difference {
	return slices.DeleteFunc(slices.Clone(a.Differences), func(d *Difference) bool { return d.remark != code })
}

// report makes one problem of each kind of remark. A missing word or day is an error, unless it is only missing for
// further facts, or the row has another address of the person's, and so may be out of date.
func (a *amendment) report() {
	outOfDate := len(a.remarked(codeOtherAddress)) > 0
	for _, code := range []string{codeOtherAddress, codeSpelling, codeNeedsDate, codeNeedsChange, codeOutdated, codeHeldThen, codeDiffers, codeLikeTypo} {
		remarked := a.remarked(code)
		if len(remarked) == 0 {
			continue
		}
		p := domain.Problem{Code: code, Warning: true, Hint: a.past.Number}
		var headings []string
		for _, d := range remarked {
			p.Warning = p.Warning && (d.Fate != Undecided || d.further || outOfDate)
			for _, f := range d.columns {
				add(&headings, a.file.heading(f))
			}
		}
		if p.Value = strings.Join(headings, ", "); code == codeNeedsDate {
			p.Field, p.Hint = string(since), ""
		}
		a.note(p)
	}
}
