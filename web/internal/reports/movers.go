package reports

import (
	"context"

	"github.com/a-h/templ"

	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/ui"
)

func readMovers(ctx context.Context, reader *projections.Reader, f *lists.Filters, query projections.MoversQuery) (templ.Component, projections.Freshness, error) {
	list, err := reader.Movers(ctx, query)
	return moversBody(f, query.Period, list), list.Freshness, err
}

func readCorrections(ctx context.Context, reader *projections.Reader, f *lists.Filters, query projections.CorrectionsQuery) (templ.Component, projections.Freshness, error) {
	list, err := reader.Corrections(ctx, query)
	return correctionsBody(f, query.Period, list), list.Freshness, err
}

// countWords takes the key of a text that counts rows.
func countWords(env ui.Env, key string, count int, cut bool) ui.Link {
	if cut {
		return ui.Link{Text: env.Text("reports.more_than", "Count", env.Count(key, count))}
	}
	return ui.Link{Text: env.Count(key, count)}
}
