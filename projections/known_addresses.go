package projections

import (
	"time"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/project"
)

// knownAddresses is the address list as it was known at any instant. Like the simple lists,
// it has people and addresses apart, so that a move writes nothing about the person.
var knownAddresses = catalog.Report(project.Projection{
	Name: "known-addresses", Table: "known_addresses", Key: "known_from, first_day", Rows: perHistory(knownAddressRows), Version: 2,
	Beside: []project.Projection{knownPeople},
})

// stay is a wording of a residence, with its days.
type stay struct {
	span
	dwelling
}

type knownAddressRow struct {
	stay
	knowledge
	// Before OpenUntil, the stay was known to have no end.
	OpenUntil time.Time `json:"open_until,omitzero"`
	Search    string    `json:"search"`
}

// knownAddressRows gives a stay that only gains its end no second row, so a move adds one.
func knownAddressRows(h domain.History) []knownAddressRow {
	var rows []knownAddressRow
	open := -1 // the place of the latest row without an end
	for _, v := range versionsOf(h, stays) {
		if open >= 0 && rows[open].KnownUntil.Equal(v.KnownFrom) && rows[open].stay == v.value.endless() {
			ended := &rows[open]
			ended.stay, ended.OpenUntil, ended.KnownUntil, open = v.value, v.KnownFrom, v.KnownUntil, -1
			continue
		}
		if v.value == v.value.endless() {
			open = len(rows)
		}
		rows = append(rows, knownAddressRow{stay: v.value, knowledge: v.knowledge, Search: v.value.words()})
	}
	return rows
}

func (s stay) endless() stay {
	s.LastDay, s.Until = domain.Always().Last, civil.Date{}
	return s
}

func stays(p *domain.Person) (all []stay) {
	for _, r := range p.Timeline() {
		for _, w := range r.Wordings {
			all = append(all, stay{spanOf(p, w.Period), dwellingOf(r, w)})
		}
	}
	return all
}
