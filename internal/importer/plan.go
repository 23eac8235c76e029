package importer

import (
	"context"
	"fmt"
	"slices"

	"domicile/commands"
	"domicile/domain"
)

// checkChunk bounds the memory that checking takes.
const checkChunk = 2000

// plan finds each row's person, if the register knows them, and all its problems. It stores nothing.
func (im *Importer) plan(ctx context.Context, file *File, options Options) ([]*row, error) {
	today := im.Office.Settings(ctx).Today
	rows := file.rows(options, today)
	legible := slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.unread })

	people, err := im.acquaintances(ctx, legible, today)
	if err != nil {
		return nil, err
	}
	refuseRepeatedNumbers(legible)
	m := newMatcher(legible, people)
	m.match()
	if !options.ConfirmNew {
		m.suspect()
		refuseRepeatedPeople(legible)
	}
	for chunk := range slices.Chunk(legible, checkChunk) {
		if err := im.check(ctx, chunk); err != nil {
			return nil, err
		}
	}
	for _, r := range legible {
		if r.person != nil && !r.refused() {
			r.warnOfDifferences(file)
		}
	}
	return rows, nil
}

// check also covers the rows of known people, so that a file is valid or not whatever the register holds.
// Their warnings are dropped, because nothing of them will be stored.
func (im *Importer) check(ctx context.Context, rows []*row) error {
	found, err := im.Commands.Check(ctx, steps(rows))
	if err != nil {
		return fmt.Errorf("check the rows: %w", err)
	}
	for i, r := range rows {
		for _, p := range found[i] {
			if r.person == nil || !p.Warning {
				r.note(inFileTerms(p))
			}
		}
	}
	return nil
}

func inFileTerms(p domain.Problem) domain.Problem {
	if p.Field == "on" { // of ending the employment
		p.Field = string(leftOn)
	}
	if p.Code == "country.missing" {
		p.Code = codeNoCountry
	}
	return p
}

func steps(rows []*row) []commands.Step {
	steps := make([]commands.Step, len(rows))
	for i, r := range rows {
		register := r.register
		if r.person != nil {
			register.Number = "" // it is taken, by themselves
		}
		steps[i] = commands.Step{register}
		if r.leftOn != "" {
			steps[i] = append(steps[i], commands.EndEmployment{On: r.leftOn})
		}
	}
	return steps
}
