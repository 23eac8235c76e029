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
	"domicile/domain/retention"
	"domicile/internal/eventstore"
	"domicile/internal/picklist"
)

// checkChunk is how many rows are worked out at once, which bounds the memory that they take.
const checkChunk = 2000

// Plan is what an import would do.
type Plan struct {
	File     *File
	Position int64 // it knows every change up to here
	Tally    batch.Tally
	Errors   int // the refused rows that stop the import, unless they are skipped
	Findings Findings
	Missing  []Someone // present staff who are not in the file. They are never ended

	entries  []*entry // one for each of the file's rows
	answers  Answers
	calendar *calendar
	picks    *picks
	period   retention.Period
	today    civil.Date
}

// Preview finds each row's person, its commands and all its problems. It stores nothing.
func (im *Importer) Preview(ctx context.Context, file *File, options Options) (*Plan, error) {
	return im.Walk(ctx, file, options, func(*Row) error { return nil })
}

// Walk is [Importer.Preview] for a caller who wants to see the rows, which a plan does not keep. They come in the file's order.
func (im *Importer) Walk(ctx context.Context, file *File, options Options, visit func(*Row) error) (*Plan, error) {
	plan, err := im.match(ctx, file, options)
	if err != nil {
		return nil, err
	}
	for entries := range slices.Chunk(plan.entries, checkChunk) {
		rows, err := im.workOut(ctx, plan, entries)
		if err != nil {
			return nil, err
		}
		for _, r := range rows {
			if r.conclude(); r.Outcome == Refused {
				plan.Errors++
			}
			plan.picks.tellOnce(r)
			plan.Tally = plan.Tally.Plus(r.Outcome.tally())
			plan.Findings.Add(file.ProblemsOf(r)...)
			if err := visit(r); err != nil {
				return nil, err
			}
		}
	}
	return plan, nil
}

// match begins a plan with what depends on the whole file: who each row is.
func (im *Importer) match(ctx context.Context, file *File, options Options) (*Plan, error) {
	if err := im.introduce(ctx, file); err != nil {
		return nil, err
	}
	position, err := eventstore.Head(ctx, im.pool)
	if err != nil {
		return nil, err
	}
	policy, err := im.store.Policy(ctx)
	if err != nil {
		return nil, err
	}
	settings := im.office.Settings(ctx)
	today := settings.Today
	plan := &Plan{
		File: file, Position: position, entries: make([]*entry, len(file.Rows)),
		answers: options.Answers, calendar: newCalendar(file, options.DateOrder, settings.DateOrder, today), period: policy.Period(), today: today,
	}
	lists, err := picklist.Read(ctx, im.pool)
	if err != nil {
		return nil, err
	}
	plan.picks = newPicks(lists)
	for i, source := range file.Rows {
		r := file.row(source, plan.calendar, plan.answers)
		plan.picks.spell(r, domain.Details{})
		plan.entries[i] = new(r.entry)
	}

	legible := slices.DeleteFunc(slices.Clone(plan.entries), func(e *entry) bool { return e.unread })
	people, strangers, err := im.acquaintances(ctx, legible, today, options.Previewed)
	if err != nil {
		return nil, err
	}
	refuseRepeatedNumbers(legible)
	m := newMatcher(legible, people)
	if m.match(); !options.ConfirmNew {
		m.suspect(options.Choices)
		refuseRepeatedPeople(legible, options.Choices)
	}
	plan.Missing = missing(people, strangers, today)
	return plan, nil
}

// workOut returns some rows with their commands checked.
func (im *Importer) workOut(ctx context.Context, plan *Plan, entries []*entry) (rows []*Row, _ error) {
	var sending []*Row
	for _, e := range entries {
		r := plan.row(e.Number)
		if rows = append(rows, r); r.Outcome == Registered || len(r.amends) > 0 {
			sending = append(sending, r)
		}
	}
	return rows, cmp.Or(ctx.Err(), im.check(ctx, sending))
}

// row reads a row again, and gives it its commands. It needs no database, so the result is the same every time.
func (p *Plan) row(number int) *Row {
	i := p.File.index(number)
	r := p.File.row(p.File.Rows[i], p.calendar, p.answers)
	switch r.adopt(p.entries[i]); {
	case r.unread, r.skipExpired(p.period, p.today):
	case r.person == nil:
		p.picks.spell(r, domain.Details{})
		r.Outcome = Registered
	default:
		p.picks.spell(r, r.person.record.DetailsOn(p.today))
		r.amend(p.File, p.answers.On, p.today)
	}
	return r
}

func (im *Importer) check(ctx context.Context, rows []*Row) error {
	if len(rows) == 0 {
		return nil
	}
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
