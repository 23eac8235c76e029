package reports

import (
	"context"

	"cloud.google.com/go/civil"
	"github.com/a-h/templ"

	"domicile/domain"
	"domicile/internal/listing"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/ui"
)

func readMoves(ctx context.Context, reader *projections.Reader, f *lists.Filters, query listing.MonthsQuery) (templ.Component, projections.Freshness, error) {
	report, err := reader.Moves(ctx, query.MovesQuery)
	return movesBody(f, wholeMonths(query.Period), query.Country, report.Months), report.Freshness, err
}

// wholeMonths widens a period to what the report really counts, so that its heading is true.
func wholeMonths(p domain.Period) domain.Period {
	return domain.Period{First: monthOf(p.First), Last: monthOf(p.Last).AddMonths(1).AddDays(-1)}
}

func monthOf(day civil.Date) civil.Date { return day.AddDays(1 - day.Day) }

func sumMonths(months []projections.MonthOfMoves) (sum projections.MonthOfMoves) {
	for _, m := range months {
		sum.Moves, sum.Corrections = sum.Moves+m.Moves, sum.Corrections+m.Corrections
	}
	return sum
}

// monthColumns charts a chosen period, up to ten years of it. An open one shows
// one to two years that end with the latest entry, or half a year from now.
func monthColumns(env ui.Env, period domain.Period, months []projections.MonthOfMoves) []ui.Column {
	oldest, first, last := months[0].Month, period.First, monthOf(period.Last)
	if period.Last == domain.Always().Last {
		horizon := monthOf(env.Today).AddMonths(6)
		last = oldest
		for _, m := range months {
			if !m.Month.After(horizon) {
				last = m.Month
			}
		}
	}
	if period.First == domain.Always().First {
		first = last.AddMonths(-11)
		for first.After(oldest) && first.After(last.AddMonths(-23)) {
			first = first.AddMonths(-1)
		}
	} else if earliest := last.AddMonths(-119); first.Before(earliest) {
		first = earliest
	}

	counts := map[civil.Date]projections.MonthOfMoves{}
	for _, m := range months {
		counts[m.Month] = m
	}
	var columns []ui.Column
	for month := first; !month.After(last); month = month.AddMonths(1) {
		columns = append(columns, ui.Column{Label: env.Month(month), First: counts[month].Moves, Second: counts[month].Corrections})
	}
	return columns
}
