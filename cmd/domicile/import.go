package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"domicile/domain"
	"domicile/internal/app"
	"domicile/internal/dates"
	"domicile/internal/importer"
)

type importCmd struct {
	File       string      `arg:"" help:"A CSV file in UTF-8, of at most 50 MB and 500,000 rows."`
	Country    countryCode `placeholder:"CC" help:"The country of addresses that name none."`
	DateOrder  dateOrder   `placeholder:"dmy|mdy" help:"How to read 03/04/2026, if no date in the file settles it."`
	ConfirmNew bool        `help:"Register rows that may be known people as new people."`
}

type dateOrder dates.Order

func (o *dateOrder) UnmarshalText(text []byte) error {
	switch strings.ToLower(string(text)) {
	case "dmy":
		*o = dateOrder(dates.DayFirst)
	case "mdy":
		*o = dateOrder(dates.MonthFirst)
	default:
		return fmt.Errorf("must be dmy or mdy, not %q", text)
	}
	return nil
}

func (i importCmd) Run(ctx context.Context, db *database, c *console) error {
	// The file comes first, so that a wrong one is refused before any database is started.
	file, err := i.read()
	if err != nil {
		return err
	}
	if ignored := file.Ignored(); len(ignored) > 0 {
		c.printf("Ignored columns: %s\n", printable(strings.Join(ignored, ", ")))
	}
	return db.open(ctx, c.log, func(a *app.App) error {
		im := importer.Importer{Pool: a.Pool, Store: a.Store, Commands: a.Commands, Office: a.Office, Log: a.Log}
		advance, remove := c.progress("Importing")
		result, err := im.Run(ctx, file, importer.Options{
			Country: string(i.Country), DateOrder: dates.Order(i.DateOrder), ConfirmNew: i.ConfirmNew, Progress: advance,
		})
		remove()
		c.report(result.Problems)
		switch {
		case err != nil:
			return fmt.Errorf("the import stopped after registering %s; run it again to add the rest: %w", people(result.Registered), cause(ctx, err))
		case result.Refused > 0:
			return fmt.Errorf("nothing was imported, because %s", count(result.Refused, "row has an error", "rows have errors"))
		}
		c.printf("Registered %s, %d unchanged, %s.\n",
			people(result.Registered), result.Unchanged, count(len(result.Problems), "warning", "warnings"))
		return nil
	})
}

func (i importCmd) read() (*importer.File, error) {
	source, err := os.Open(i.File)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	file, err := importer.Read(source)
	if refusal, ok := errors.AsType[domain.Refusal](err); ok {
		return nil, fmt.Errorf("%s: %s", printable(i.File), sentences(refusal...))
	}
	return file, err
}

// report counts warnings as part of the result, and errors as the details of the failure.
func (c *console) report(problems []importer.Problem) {
	for _, p := range problems {
		where := fmt.Sprintf("Row %d", p.Row)
		if p.Column != "" {
			where += ", column " + printable(p.Column)
		}
		if p.Warning {
			fmt.Fprintf(c.out, "%s: warning: %s\n", where, sentences(p.Problem))
		} else {
			fmt.Fprintf(c.err, "%s: error: %s\n", where, sentences(p.Problem))
		}
	}
}
