package model_test

import (
	"errors"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func (d day) date() civil.Date { return apptest.Day(string(d)) }

func dayOf(date civil.Date) day {
	if date.IsZero() {
		return ""
	}
	return day(date.String())
}

func addressOf(a domain.Address) address { return address{a.Street, a.PostalCode, a.City, a.Country} }

func (r *run) actualTimeline(v view, id uuid.UUID) {
	history, _, err := r.app.Reader.History(r.t.Context(), id)
	r.must(err)
	timeline := history.Person().Timeline()
	for i, stay := range timeline {
		v.add(1, "residence", i, stay.ID, dayOf(stay.Since), dayOf(stay.Until))
	}
	for _, on := range probes {
		if stay, ok := timeline.On(on.date()); ok {
			wording := stay.WordingOn(on.date())
			v.add(1, "on", on, stay.ID, wording.ID, addressOf(wording.Address))
		}
	}
}

// actual reads both lists and the four reports.
func (r *run) actual(v view, q question) {
	ctx, reader, on := r.t.Context(), r.app.Reader, q.on.date()
	period := domain.Period{First: q.first.date(), Last: on}
	everyone := projections.DirectoryQuery{On: on, Status: projections.All, Country: q.country}

	employees, errEmployees := reader.Employees(ctx, everyone)
	addresses, errAddresses := reader.Addresses(ctx, everyone)
	moves, errMoves := reader.Moves(ctx, projections.MovesQuery{Period: period, Country: q.country})
	headcount, errHeadcount := reader.Headcount(ctx, projections.HeadcountQuery{On: on, Country: q.country})
	relocations, errRelocations := reader.Relocations(ctx, projections.RelocationsQuery{Period: period, Country: q.country})
	quality, errQuality := reader.DataQuality(ctx, projections.DataQualityQuery{Today: on, Country: q.country})
	r.must(errors.Join(errEmployees, errAddresses, errMoves, errHeadcount, errRelocations, errQuality))

	for list, entries := range map[string][]projections.Entry{"employees": employees.Items, "addresses": addresses.Items} {
		for _, e := range entries {
			v.add(1, list, e.Number, e.Name.Family, e.Assignment.Department, dayOf(e.HiredOn), dayOf(e.LeftOn), e.HasLeft,
				addressOf(e.Address), dayOf(e.Since), dayOf(e.Until))
		}
	}
	for _, m := range moves.Months {
		v.add(m.Moves, "moves", dayOf(m.Month)[:7])
		v.add(m.Corrections, "corrections", dayOf(m.Month)[:7])
	}
	v.add(headcount.WithoutAddress, "headcount without address")
	for _, place := range append(headcount.Countries, headcount.Cities.Items...) {
		v.add(place.People, "headcount", place.Country, place.City)
	}
	v.add(relocations.Moves, "relocations")
	for _, route := range relocations.Routes.Items {
		v.add(route.Moves, "relocations", route.From.Country, route.From.City, route.To.Country, route.To.City)
	}
	for what, n := range quality.Counts {
		v.add(n, "findings", what)
	}
	for _, f := range quality.Findings.Items {
		if f.Wording == uuid.Nil {
			v.add(1, "finding", f.Kind, f.Number)
		} else {
			v.add(1, "finding", f.Kind, f.Number, f.Wording)
		}
	}
}
