package importer

import (
	"cmp"
	"slices"

	"domicile/domain"
)

// MaxListed is how many of a file's problems are listed. All are counted.
const MaxListed = 1000

// Problem is something wrong with a row, or doubtful about it.
type Problem struct {
	Row    int    // as a spreadsheet counts
	Column string // its heading; the field's name if the file has none; empty for the whole row
	Absent bool   // the file has no such column
	domain.Problem
}

// ProblemsOf returns a row's problems in the words of the file.
func (f *File) ProblemsOf(r *Row) []Problem {
	problems := make([]Problem, len(r.Problems))
	for i, problem := range r.Problems {
		column := f.heading(Field(problem.Field))
		problems[i] = Problem{Row: r.Number, Column: column, Absent: column == problem.Field && !f.has(Field(column)), Problem: problem}
	}
	return problems
}

// Findings are a file's problems, in a size that does not grow with the file.
type Findings struct {
	ErrorCount, WarningCount int
	// Problems are the first [MaxListed], by row. Warnings give way to errors, so that they cannot hide what stops an import.
	Problems []Problem
}

// Add counts further problems, and lists those that there is room for.
func (f *Findings) Add(problems ...Problem) {
	for _, p := range problems {
		full := len(f.Problems) == MaxListed
		if p.Warning {
			f.WarningCount++
		} else {
			f.ErrorCount++
		}
		if full && (p.Warning || f.ErrorCount > MaxListed) {
			continue
		}
		if full {
			f.dropLastWarning()
		}
		after, _ := slices.BinarySearchFunc(f.Problems, p.Row+1, func(q Problem, row int) int { return cmp.Compare(q.Row, row) })
		f.Problems = slices.Insert(f.Problems, after, p)
	}
}

func (f *Findings) dropLastWarning() {
	for i, p := range slices.Backward(f.Problems) {
		if p.Warning {
			f.Problems = slices.Delete(f.Problems, i, i+1)
			return
		}
	}
}

// Unlisted is how many problems were only counted.
func (f *Findings) Unlisted() int { return f.ErrorCount + f.WarningCount - len(f.Problems) }
