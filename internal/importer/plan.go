package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/batch"
	"domicile/internal/eventstore"
)

// checkChunk bounds the memory that checking takes.
const checkChunk = 2000

// Plan is what an import would do.
type Plan struct {
	File     *File
	Position int64 // it knows every change up to here
	Rows     []*Row
	Tally    batch.Tally
	Errors   int       // the refused rows that stop the import, unless they are skipped
	Missing  []Someone // present staff who are not in the file. They are never ended
}

// Preview finds each row's person, its commands and all its problems. It stores nothing.
func (im *Importer) Preview(ctx context.Context, file *File, options Options) (*Plan, error) {
	position, err := eventstore.Head(ctx, im.pool)
	if err != nil {
		return nil, err
	}
	today := im.office.Settings(ctx).Today
	plan := &Plan{File: file, Position: position, Rows: file.rows(options.Answers, today)}
	legible := slices.DeleteFunc(slices.Clone(plan.Rows), func(r *Row) bool { return r.unread })

	people, strangers, err := im.acquaintances(ctx, legible, today, options.Previewed)
	if err != nil {
		return nil, err
	}
	refuseRepeatedNumbers(legible)
	m := newMatcher(legible, people)
	if m.match(); !options.ConfirmNew {
		m.suspect()
		refuseRepeatedPeople(legible)
	}
	plan.Missing = missing(people, strangers, today)

	policy, err := im.store.Policy(ctx)
	if err != nil {
		return nil, err
	}
	legible = skipExpired(legible, policy.Period(), today)
	for _, r := range legible {
		if r.Outcome = Registered; r.person != nil {
			r.amend(file, options.On, today)
		}
	}
	sending := slices.DeleteFunc(legible, func(r *Row) bool { return r.person != nil && len(r.amends) == 0 })
	for chunk := range slices.Chunk(sending, checkChunk) {
		if err := im.check(ctx, chunk); err != nil {
			return nil, err
		}
	}
	for _, r := range plan.Rows {
		if r.conclude(); r.Outcome == Refused {
			plan.Errors++
		}
		plan.Tally = plan.Tally.Plus(r.Outcome.tally())
	}
	return plan, nil
}

func (im *Importer) check(ctx context.Context, rows []*Row) error {
	steps := make([]commands.Step, len(rows))
	for i, r := range rows {
		steps[i] = r.step()
	}
	found, err := im.commands.Check(ctx, steps)
	if err != nil {
		return fmt.Errorf("check the rows: %w", err)
	}
	for i, r := range rows {
		for _, p := range found[i] {
			if p.Code == commands.Overtaken {
				r.person.overtaken = true
			} else {
				r.note(r.inFileTerms(p))
			}
		}
	}
	return nil
}

func (r *Row) inFileTerms(p domain.Problem) domain.Problem {
	if p.Field == "on" {
		p.Field = string(since)
		if r.person == nil || strings.HasPrefix(p.Code, "employment.") || r.Diff != nil && r.Diff.On.IsZero() {
			p.Field = string(leftOn)
		}
	}
	if p.Code == "country.missing" {
		p.Code = codeNoCountry
	}
	return p
}

// conclude reports a person who has changed since the preview, unless they are now just as their row says.
func (r *Row) conclude() {
	a := r.acquaintance()
	switch {
	case a != nil && a.overtaken && (r.Outcome != Unchanged || len(r.Problems) > 0 || !a.record.Listed()):
		r.Outcome, r.Problems = Overtaken, []domain.Problem{{Code: commands.Overtaken}}
	case r.refused():
		r.Outcome = Refused
	}
}

func missing(people []*acquaintance, strangers []Someone, today civil.Date) []Someone {
	for _, a := range people {
		if !a.matched && !a.suspected && a.onStaff(today) {
			strangers = append(strangers, a.Someone)
		}
	}
	slices.SortFunc(strangers, func(a, b Someone) int {
		return cmp.Or(cmp.Compare(len(a.Number), len(b.Number)), strings.Compare(a.Number, b.Number))
	})
	return strangers
}

// Problem is something wrong with a row, or doubtful about it.
type Problem struct {
	Row    int    // as a spreadsheet counts
	Column string // its heading; the field's name if the file has none; empty for the whole row
	domain.Problem
}

// ProblemsOf returns a row's problems in the words of the file.
func (p *Plan) ProblemsOf(r *Row) []Problem {
	problems := make([]Problem, len(r.Problems))
	for i, problem := range r.Problems {
		problems[i] = Problem{r.Number, p.File.heading(Field(problem.Field)), problem}
	}
	return problems
}
