// Package importer registers the people of a spreadsheet, through the same commands as the forms.
//
// An import has three stages: [Read] maps a file's columns to fields; a plan matches each row
// with the register and has it checked; and only a plan without errors is stored.
package importer

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/dates"
	"domicile/internal/eventstore"
	"domicile/internal/office"
)

// Importer imports into one register. It needs every field.
type Importer struct {
	Pool     *pgxpool.Pool
	Store    *eventstore.Store
	Commands *commands.Service
	Office   *office.Office
	Log      *slog.Logger
}

// Options are the user's answers to what a file leaves open.
type Options struct {
	Country    string      // of addresses that name none
	DateOrder  dates.Order // of dates such as 03/04/2026
	ConfirmNew bool        // rows that may be known people are new ones

	Progress func(done, total int) // may be nil
}

// Problem is something wrong with a row, or doubtful about it.
type Problem struct {
	Row    int    // as a spreadsheet counts
	Column string // its heading; the field's name if the file has none; empty for the whole row
	domain.Problem
}

// Result counts rows. If any is refused, nobody was registered.
type Result struct {
	Registered, Unchanged, Refused int
	Problems                       []Problem // by row
}

// Run registers the people whom the register does not know yet, and leaves the others alone.
// After an error the result says how many are stored for certain, and a second run adds only the rest.
func (im *Importer) Run(ctx context.Context, file *File, options Options) (Result, error) {
	turn, err := im.awaitTurn(ctx)
	if err != nil {
		return Result{}, err
	}
	defer turn.end(ctx)

	rows, err := im.plan(ctx, file, options)
	if err != nil {
		return Result{}, err
	}
	var (
		result    Result
		newcomers []*row
	)
	for _, r := range rows {
		for _, p := range r.problems {
			result.Problems = append(result.Problems, Problem{r.number, file.heading(field(p.Field)), p})
		}
		switch {
		case r.refused():
			result.Refused++
		case r.person != nil:
			result.Unchanged++
		default:
			newcomers = append(newcomers, r)
		}
	}
	if result.Refused == 0 {
		result.Registered, err = im.store(ctx, turn, newcomers, options.Progress)
	}
	return result, err
}
