package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"domicile/domain"
	"domicile/internal/platform/sheet"
)

// Scripts import files whose columns were once ignored, and whose cells were stored as written.
// Understanding more of such a file must not refuse it, double its people, or pass for a move.

// without returns the file with some columns ignored.
func (f *File) without(columns []int) *File {
	plain := *f
	plain.Map(suggestion{fields: f.fields, guessed: columns}.sure())
	return &plain
}

// plainly returns the cells of a row as they are without any guess.
func (p *Plan) plainly(number int) cells {
	return cells{file: p.fileWithout(p.File.guessed), source: p.File.Rows[p.File.index(number)], row: &Row{}, asWritten: true}
}

func (p *Plan) fileWithout(columns []int) *File {
	if len(columns) == 0 {
		return p.File
	}
	key := fmt.Sprint(columns)
	if p.plainer[key] == nil {
		p.plainer[key] = p.File.without(columns)
	}
	return p.plainer[key]
}

// guessedNumbers returns the column of the numbers, if that was understood only by its words.
func (f *File) guessedNumbers() (column int, guessed bool) {
	column, ok := f.columns[number]
	return column, ok && slices.Contains(f.guessed, column)
}

// distrustNumbers gives up a guess that would give two rows one number. [File.Overlooked] then tells of the column.
func (f *File) distrustNumbers() {
	column, guessed := f.guessedNumbers()
	if !guessed {
		return
	}
	seen := make(map[string]bool, len(f.Rows))
	for _, r := range f.Rows {
		cell := caseless(r.Cell(column))
		if seen[cell] && cell != "" && !isNull(cell) {
			others := slices.DeleteFunc(f.guessed, func(c int) bool { return c == column })
			*f = *f.without([]int{column})
			f.guessed, f.confirmed = others, false
			return
		}
		seen[cell] = true
	}
}

// sparePeople keeps a guessed number from giving its row to a person of a wholly different name. The row goes on without it.
func (p *Plan) sparePeople(rows []*entry) {
	if _, guessed := p.File.guessedNumbers(); !guessed {
		return
	}
	for _, e := range rows {
		a := e.person
		if a == nil || e.traits.name == "" || !slices.Contains(a.numbers, e.traits.number) ||
			slices.Contains(a.names, e.traits.name) || e.traits.email != "" && slices.Contains(a.emails, e.traits.email) {
			continue
		}
		if !shareAWord(p.plainly(e.Number).name().Name, a.Name) {
			e.person, e.traits.number, e.othersNumber, a.matched = nil, "", true, false
		}
	}
}

// writtenNames returns the traits of the names that read otherwise with their titles, or without their particles.
func (p *Plan) writtenNames(rows []*entry) (names []string) {
	if _, numbers := p.File.guessedNumbers(); p.File.has(wholeName) || p.File.has(nameAffix) {
		for _, e := range rows {
			if numbered(e) && !numbers {
				continue
			}
			if name := nameTrait(p.plainly(e.Number).name().Name); name != e.traits.name {
				names = append(names, name)
			}
		}
	}
	return names
}

// matchPlainly finds the people whom the file brought in while less of it was understood. Their numbers were generated.
func (p *Plan) matchPlainly(rows []*entry, people []*acquaintance) {
	_, numbers := p.File.guessedNumbers()
	people = slices.DeleteFunc(slices.Clone(people), func(a *acquaintance) bool {
		return a.matched || numbers && !strings.HasPrefix(a.Number, "D-")
	})
	if len(people) == 0 {
		return
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(e *entry) bool { return e.person != nil || numbered(e) && !numbers })
	plain := make([]*entry, len(rows))
	for i, e := range rows {
		c := p.plainly(e.Number)
		details := domain.Details{Number: c.code(number), Name: c.name().Name, Email: c.text(email)}
		plain[i] = &entry{Number: e.Number, traits: traitsOf(Values{Details: details, Address: c.place("").in("")})}
	}
	newMatcher(plain, people).match()
	for i, e := range plain {
		rows[i].person, rows[i].ambiguous = e.person, e.ambiguous
	}
}

// keepAsStored leaves a name or an address alone that the register has just as the row has it written. A correction takes it over.
func (p *Plan) keepAsStored(r *Row) {
	c, record := p.plainly(r.Number), r.past.record
	stored := record.Timeline().AddressOn(p.today)
	written := c.place(p.answers.Country)
	if r.change == Correction || r.change == AsProposed || len(r.choice.Values) > 0 {
		if r.place.unsure && r.place.PostalCode == "" && stored.City != "" && r.place.City != stored.City { // a comma in a street to correct
			r.place, r.Values.Address = written, written.in(p.answers.Country)
		}
		return
	}
	var kept []string
	if name := record.DetailsOn(p.today).Name; visible(c.name().Full()) == name.Full() && visible(r.Values.Name.Full()) != name.Full() {
		r.Values.Name, r.Values.Particulars.Title, r.Values.Particulars.Salutation = name, "", ""
		kept = append(kept, p.File.heading(familyName))
	}
	if written != r.place && written != (place{}) && written.over(stored, c.file) == stored && r.place.over(stored, p.File) != stored {
		r.place, r.Values.Address = place{Address: stored}, stored
		kept = append(kept, p.File.heading(street))
	}
	if len(kept) > 0 {
		r.note(domain.Problem{Code: codeStoredAsWritten, Warning: true, Value: strings.Join(kept, ", "), Hint: r.past.Number})
	}
}

// spare tries the refused rows again: without the guessed columns that their errors name, and then without any.
// A row that passes has its errors as warnings. The number stays, since it has told who the row is.
func (im *Importer) spare(ctx context.Context, plan *Plan, rows []*Row) error {
	for _, all := range []bool{false, true} {
		var places []int
		var entries []*entry
		for i, r := range rows {
			if columns := plan.File.blamed(r, all); len(columns) > 0 {
				plan.spared[r.Number] = plan.fileWithout(columns)
				places, entries = append(places, i), append(entries, plan.entries[plan.File.index(r.Number)])
			}
		}
		again, err := im.judge(ctx, plan, entries)
		if err == nil {
			err = im.check(ctx, plan, again)
		}
		if err != nil {
			return err
		}
		for i, r := range again {
			if r.refused() {
				delete(plan.spared, r.Number)
			} else {
				r.excuse(rows[places[i]], plan.File, plan.spared[r.Number])
				rows[places[i]] = r
			}
		}
	}
	return nil
}

// blamed returns the guessed columns that may be why a row is refused. An address counts as one.
func (f *File) blamed(r *Row, all bool) []int {
	if len(f.guessed) == 0 || r.unread || !r.refused() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(f.guessed), func(column int) bool {
		field := f.fields[column]
		return field == number && !r.failsIn(number) || !all && !slices.ContainsFunc(r.Problems, func(p domain.Problem) bool {
			return !p.Warning && (Field(p.Field) == field || slices.Contains(homeFields, Field(p.Field)) && slices.Contains(homeFields, field) ||
				field == rehiredOn && (Field(p.Field) == hiredOn || Field(p.Field) == leftOn) ||
				p.Field == "" && slices.Contains(strings.Split(p.Value, ", "), f.Title(column)))
		})
	})
}

func (r *Row) failsIn(f Field) bool {
	return slices.ContainsFunc(r.Problems, func(p domain.Problem) bool { return !p.Warning && Field(p.Field) == f })
}

func (r *Row) excuse(refused *Row, whole, plainer *File) {
	for _, p := range refused.Problems {
		if !p.Warning {
			p.Warning, p.Offer = true, domain.Offer{}
			r.Problems = append(r.Problems, p)
		}
	}
	var headings []string
	for column, cell := range whole.Cells(r)[:min(len(whole.Cells(r)), len(whole.fields))] {
		if cell != "" && whole.fields[column] != plainer.fields[column] {
			headings = append(headings, whole.Title(column))
		}
	}
	r.Problems = append(r.Problems, domain.Problem{Code: codeColumnsLeftOut, Warning: true, Value: strings.Join(headings, ", ")})
}

// source returns a row, and the file as it is mapped for that row.
func (p *Plan) source(number int) (*File, sheet.Row) {
	return cmp.Or(p.spared[number], p.File), p.File.Rows[p.File.index(number)]
}
