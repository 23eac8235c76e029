package apptest

import (
	"net/url"

	"domicile/domain"
	"domicile/internal/listing"
)

// Ask is what a program would ask of a list with a query string. Problems are worded as their codes.
func (a *App) Ask(query string) *listing.Input {
	values, err := url.ParseQuery(query)
	Must(a.t, err)
	return &listing.Input{
		Surface: listing.API, Values: values, Settings: a.Office.Settings(a.t.Context()),
		Explain: func(p domain.Problem) string { return p.Code },
	}
}
