package handover

import (
	"cloud.google.com/go/civil"

	"domicile/domain"
)

// Doubts warns about a cut-off past the end of next month. It is likely a typing mistake, and no later hand-over can go back behind it.
func (t Terms) Doubts(today civil.Date) []domain.Problem {
	monthAfterNext := civil.Date{Year: today.Year, Month: today.Month, Day: 1}.AddMonths(2)
	if t.Through.Before(monthAfterNext) {
		return nil
	}
	return []domain.Problem{{Field: "through", Code: "handover.far_ahead", Warning: true, Day: t.Through}}
}
