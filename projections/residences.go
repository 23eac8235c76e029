package projections

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/search"
)

var residences = projection{name: "residences", table: "residences", rows: perPerson(residenceRows)}

type residenceRow struct {
	span
	Residence  uuid.UUID  `json:"residence_id"`
	Since      civil.Date `json:"since,omitzero"`
	Until      civil.Date `json:"until,omitzero"`
	IsMove     bool       `json:"is_move"`
	Street     string     `json:"street"`
	Extra      string     `json:"extra"`
	PostalCode string     `json:"postal_code"`
	City       string     `json:"city"`
	Region     string     `json:"region"`
	Country    string     `json:"country"`
	Search     string     `json:"search"`
}

func residenceRows(p *domain.Person) []residenceRow {
	var rows []residenceRow
	for i, r := range p.Timeline() {
		for _, w := range r.Wordings {
			a := w.Address
			rows = append(rows, residenceRow{
				span:      spanOf(p, w.Period),
				Residence: r.ID, Since: storable(r.Since), Until: r.Until,
				IsMove: i > 0 && w.Period.First == r.Since,
				Street: a.Street, Extra: a.Extra, PostalCode: a.PostalCode, City: a.City, Region: a.Region, Country: a.Country,
				Search: search.Index(a.Street, a.PostalCode, search.Code(a.PostalCode), a.City),
			})
		}
	}
	return rows
}
