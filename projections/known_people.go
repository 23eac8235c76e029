package projections

import (
	"slices"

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

func standings(p *domain.Person) (all []standing) {
	career := careerOf(p)
	for _, row := range employeeRows(p) {
		all = append(all, standing{row, career})
	}
	return all
}
