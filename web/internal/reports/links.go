package reports

import (
	"net/url"

	"domicile/domain"
	"domicile/internal/listing"
	"domicile/projections"
	"domicile/web/ui"
)

// Each figure of a report leads to a list with just that many rows. This file says to which.

// listURL takes filters in pairs, and leaves out those that are empty.
func listURL(list listing.Descriptor, filters ...string) string {
	return ui.Env{URL: &url.URL{Path: list.Describe().Path}}.Here(filters...)
}

// during leaves out an open end.
func during(p domain.Period, more ...string) []string {
	if p.First != domain.Always().First {
		more = append(more, "from", p.First.String())
	}
	if p.Last != domain.Always().Last {
		more = append(more, "until", p.Last.String())
	}
	return more
}

// employedURL leads to those whom the headcount counts, or with more filters to some of them.
func employedURL(env ui.Env, query projections.HeadcountQuery, more ...string) string {
	if query.On != env.Today {
		more = append(more, "on", query.On.String())
	}
	return listURL(listing.People, append(more, "status", string(projections.Employed))...)
}

// residentsURL takes a city, a country, or the zero place for anywhere.
func residentsURL(env ui.Env, query projections.HeadcountQuery, place projections.Place) string {
	if place.Country == "" {
		return employedURL(env, query, "has_address", "true")
	}
	return employedURL(env, query, "country", place.Country, "city", place.City)
}

func movesURL(period domain.Period, country string) string {
	return listURL(listing.Movers, during(period, "to_country", country)...)
}

func correctionsURL(period domain.Period, country string) string {
	return listURL(listing.Corrections, during(period, "country", country)...)
}

func relocationsURL(query projections.RelocationsQuery) string {
	filters := during(query.Period, "country", query.Country)
	if query.BetweenCities {
		filters = append(filters, "scope", "between")
	}
	return listURL(listing.Movers, filters...)
}

func routeURL(period domain.Period, r projections.Route) string {
	return listURL(listing.Movers, during(period, "from_country", r.From.Country, "from_city", r.From.City, "to_country", r.To.Country, "to_city", r.To.City)...)
}
