package exporter

import (
	"context"
	"slices"
	"strings"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/handover"
	"domicile/internal/platform/sheet"
	"domicile/projections"
)

// Handovers is the list of hand-overs.
func Handovers() List {
	type closed = projections.Handover
	return describe("handovers", false, projections.AllHandovers(),
		text("id", 36, func(h closed) string { return h.ID.String() }),
		text("payroll_group", medium, func(h closed) string { return h.Group }),
		date("through", func(h closed) civil.Date { return h.Through }),
		flag("baseline", func(h closed) bool { return h.Baseline }),
		number("rows", func(h closed) int { return h.Tally.Rows }),
		number("retroactive", func(h closed) int { return h.Tally.Retroactive }),
		number("cross_border", func(h closed) int { return h.Tally.CrossBorder }),
		instant("closed_at", func(h closed) time.Time { return h.ClosedAt }),
		text("closed_by", wide, func(h closed) string { return h.CloserName }),
		instant("voided_at", func(h closed) time.Time { return h.VoidedAt }),
		text("voided_by", wide, func(h closed) string { return h.VoiderName }),
	)
}

// Handover is one hand-over, with a row for each changed value. A new address is there both whole and in parts.
func Handover(id uuid.UUID) List {
	type value = projections.HandoverValue
	side := func(name string, of func(value) handover.Value) column[value] {
		return typed(name, wide+narrow, func(v value) sheet.Value { return cell(v.Field, of(v)) }, func(c sheet.Value) sheet.Value { return c })
	}
	list := describe("handover", false, projections.AllHandoverValues(id), slices.Concat(
		person(func(v value) (string, domain.Name) { return v.Row.Who().Number, v.Row.Who().Name }),
		[]column[value]{
			text("payroll_group", medium, func(v value) string { return v.Row.Who().Group }),
			text("kind", medium, func(v value) string { return string(v.Kind) }),
			text("field", medium, func(v value) string { return string(v.Field) }),
			side("old", func(v value) handover.Value { return v.Old }),
			side("new", func(v value) handover.Value { return v.New }),
			date("valid_from", func(v value) civil.Date { return v.From }),
			flag("retroactive", func(v value) bool { return v.Row.Retroactive }),
			flag("cross_border", func(v value) bool { return v.Row.CrossBorder }),
		},
		address("new_", func(v value) domain.Address { return v.New.Address }),
		[]column[value]{
			text("person_id", 36, func(v value) string { return v.Row.Person.String() }),
			date("through", func(v value) civil.Date { return v.Through }),
			flag("voided", func(v value) bool { return v.Voided }),
		},
	)...)

	// The stamp is the hand-over's own, so the file is the same whenever it is made.
	each := list.each
	list.each = func(ctx context.Context, r *projections.Reader, zone *time.Location, format Format, write func([]sheet.Value) error) (projections.Freshness, error) {
		closed, err := r.Handover(ctx, id, projections.Paging{Limit: 1})
		if err == nil {
			_, err = each(ctx, r, zone, format, func(row []sheet.Value) error {
				row[len(row)-1] = sheet.InstantValue(format.stamp(closed.Holds, zone))
				return write(row)
			})
		}
		return closed.Holds, err
	}
	return list
}

func cell(field handover.Field, v handover.Value) sheet.Value {
	switch {
	case field == handover.Address && v.Address != (domain.Address{}):
		return sheet.TextValue(strings.Join(append(v.Address.Lines(), v.Address.Country), ", "))
	case !v.Day.IsZero():
		return sheet.DateValue(v.Day)
	default:
		return sheet.TextValue(v.Text)
	}
}
