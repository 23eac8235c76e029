package importer

import (
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/batch"
)

// Summary is a result as programs read it, from the command line and from the API.
type Summary struct {
	batch.Tally
	Problems []RowProblem `json:"problems" doc:"At most 1,000, by row: the first errors, and as many of the first warnings as there is room for."`

	Stored   bool       `json:"stored" doc:"False after a dry run, after errors, and when nothing differs."`
	ID       uuid.UUID  `json:"id,omitzero" doc:"Of the import, if it stored anything."`
	Position int64      `json:"position" doc:"After a dry run, pass it as position. After an import, pass it as min_position."`
	Ignored  []string   `json:"ignored_columns"`
	Missing  []Absentee `json:"missing" doc:"Present staff who are not in the file. Nothing happens to them."`

	ErrorCount   int `json:"error_count" doc:"Of all rows, listed or not."`
	WarningCount int `json:"warning_count" doc:"Of all rows, listed or not."`
}

// RowProblem is a [Problem] in words.
type RowProblem struct {
	Row      int    `json:"row" doc:"As the spreadsheet numbers it; 0 for the file as a whole."`
	Column   string `json:"column"`
	Severity string `json:"severity" enum:"error,warning"`
	Message  string `json:"message"`
	Code     string `json:"code"`
}

// Absentee is someone who is not in the file.
type Absentee struct {
	ID     uuid.UUID `json:"person_id"`
	Number string    `json:"number"`
	Name   string    `json:"name"`
}

// Summarize has no null lists. The file is nil if it could not be read.
func (r Result) Summarize(file *File, word func(domain.Problem) string) Summary {
	s := Summary{
		Tally: r.Tally, Stored: r.Begun(), ID: r.Batch, Position: r.Position, ErrorCount: r.ErrorCount, WarningCount: r.WarningCount,
		Problems: []RowProblem{}, Ignored: []string{}, Missing: []Absentee{},
	}
	if file != nil {
		s.Ignored = append(s.Ignored, file.Ignored()...)
	}
	for _, p := range r.Problems {
		severity := "error"
		if p.Warning {
			severity = "warning"
		}
		s.Problems = append(s.Problems, RowProblem{p.Row, p.Column, severity, word(p.Problem), p.Code})
	}
	for _, m := range r.Missing {
		s.Missing = append(s.Missing, Absentee{m.ID, m.Number, m.Name.Full()})
	}
	return s
}
