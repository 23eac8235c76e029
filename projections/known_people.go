package projections

import (
	"slices"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/project"
)

// knownPeople is the list of employees as it was known at any instant, for [knownAddresses].
// It is guarded as the addresses are, since the past lists nobody without one.
var knownPeople = project.Projection{
	Table: "known_people", Key: "known_from, first_day", Rows: perHistory(knownPersonRows), Spared: onlyAddressesAfter,
}

// standing is what the list says of a person for a period, but for their address.
type standing struct {
	employeeRow
	career
}

type knownPersonRow struct {
	standing
	knowledge
}

func knownPersonRows(h domain.History) (rows []knownPersonRow) {
	h.Changes = slices.DeleteFunc(slices.Clone(h.Changes), func(c domain.Change) bool { return domain.AboutAddress(c.Event) })
	for _, v := range versionsOf(h, standings) {
		rows = append(rows, knownPersonRow{v.value, v.knowledge})
	}
	return rows
}

// standings gives the days before the first hire no row of their own, which for most people leaves one in all.
// A new name or assignment always begins a row, even an equal one, because an excerpt may end there.
func standings(p *domain.Person) (all []standing) {
	career := careerOf(p)
	for _, row := range employeeRows(p) {
		if n := len(all); n > 0 && row.FirstDay == row.HiredOn && !begins(p.Names(), row.FirstDay) && !begins(p.Assignments(), row.FirstDay) {
			joined := row
			if joined.span = all[n-1].span; joined == all[n-1].employeeRow {
				all[n-1].LastDay = row.LastDay
				continue
			}
		}
		all = append(all, standing{row, career})
	}
	return all
}

func begins[T comparable](values []domain.Dated[T], day civil.Date) bool {
	return slices.ContainsFunc(values, func(v domain.Dated[T]) bool { return v.From == day })
}
