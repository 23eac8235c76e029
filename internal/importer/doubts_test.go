package importer_test

import (
	"testing"

	"domicile/internal/importer"
)

const (
	lisaQual  = ";Lisa Qual;;Hafenstraße 4;24103;Kiel;DE\n"
	lisaQuahl = ";Lisa Quahl;;Hafenstraße 4;24103;Kiel;DE\n"
)

// asking is an import from the preview, with the answer to one row.
func (r register) asking(text string, row int, identity importer.Identity, want outcome) {
	r.t.Helper()
	answers := importer.Answers{Changes: importer.Correction, Choices: map[int]importer.Choice{row: {Identity: identity}}}
	r.run(read(r.t, text), importer.Options{Answers: answers, Asks: true}, want)
}

func (r register) reports(pairs int) {
	r.t.Helper()
	r.CatchUp()
	equal(r.t, pairs, r.Count(`SELECT count(*) FROM duplicate_pairs`))
}

func TestARowThatResemblesAKnownPerson(t *testing.T) {
	known := func(t *testing.T) register {
		r := open(t)
		r.imports(header+lisaQual, plainly, outcome{Registered: 1})
		return r
	}
	t.Run("is asked about, with or without a worker", func(t *testing.T) {
		r, asked := known(t), outcome{Refused: 1, Problems: []string{"2 import.like_known D-00001"}}
		r.asking(header+lisaQuahl, 2, "", asked)
		r.CatchUp()
		r.asking(header+lisaQuahl, 2, "", asked)
		r.asking(header+lisaQual+lisaQuahl, 3, importer.SamePerson, outcome{Unchanged: 2, Problems: []string{"3 import.repeat_left_out"}})
		r.asking(header+lisaQuahl, 2, importer.SamePerson, outcome{Updated: 1})
		equal(t, []string{"Quahl"}, r.Strings(`SELECT family_name FROM employees`))
	})
	t.Run("is remembered as another", func(t *testing.T) {
		r := known(t)
		r.asking(header+lisaQuahl, 2, importer.Namesake, outcome{Registered: 1})
		r.reports(0)
		r.asking(header+lisaQual+lisaQuahl, 0, "", outcome{Unchanged: 2})
	})
	t.Run("only warns a program", func(t *testing.T) {
		r := known(t)
		r.imports(header+lisaQuahl, plainly, outcome{Registered: 1, Problems: []string{"2 import.like_known D-00001"}})
		r.reports(1)
	})
	t.Run("is left to the report if all rows are confirmed at once", func(t *testing.T) {
		r := known(t)
		r.imports(header+lisaQuahl, confirmed, outcome{Registered: 1})
		r.reports(1)
	})
}

func TestRowsThatResembleEachOther(t *testing.T) {
	const file = header + lisaQual + ";Jonas Qual;;Hafenstraße 4;24103;Kiel;DE\n" + lisaQuahl
	t.Run("are one person", func(t *testing.T) {
		r := open(t)
		r.asking(file, 4, "", outcome{Refused: 1, Problems: []string{"4 import.like_row 2"}})
		r.asking(file, 4, importer.SamePerson, outcome{Registered: 2, Unchanged: 1, Problems: []string{"4 import.repeat_left_out"}})
	})
	t.Run("are two", func(t *testing.T) {
		r := open(t)
		r.asking(file, 4, importer.Namesake, outcome{Registered: 3})
		r.reports(0)
	})
	t.Run("only warn a program", func(t *testing.T) {
		r := open(t)
		r.imports(file, plainly, outcome{Registered: 3, Problems: []string{"4 import.like_row 2"}})
		r.reports(1)
	})
}
