package projections

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/platform/search"
	"domicile/internal/project"
)

var residences = catalog.List(project.Projection{
	Name: "residences", Table: "residences", Key: "first_day", Rows: perPerson(residenceRows), Version: 1,
})

type residenceRow struct {
	span
	dwelling
	IsMove bool   `json:"is_move"`
	Search string `json:"search"`
}

// dwelling is a residence in one of its wordings.
type dwelling struct {
	Residence uuid.UUID  `json:"residence_id"`
	Since     civil.Date `json:"since,omitzero"`
	Until     civil.Date `json:"until,omitzero"`
	wording
}

// wording is a [domain.Address] without nulls. The compiler holds the two to the same parts.
type wording struct {
	Street     string `json:"street"`
	Extra      string `json:"extra"`
	PostalCode string `json:"postal_code"`
	City       string `json:"city"`
	Region     string `json:"region"`
	Country    string `json:"country"`
}

func dwellingOf(r domain.Residence, w domain.Wording) dwelling {
	return dwelling{r.ID, storable(r.Since), r.Until, wording(w.Address)}
}

func (w wording) words() string {
	return search.Index(w.Street, w.PostalCode, search.Code(w.PostalCode), w.City)
}

func residenceRows(p *domain.Person) []residenceRow {
	var rows []residenceRow
	for i, r := range p.Timeline() {
		for _, w := range r.Wordings {
			at := dwellingOf(r, w)
			rows = append(rows, residenceRow{spanOf(p, w.Period), at, i > 0 && w.Period.First == r.Since, at.words()})
		}
	}
	return rows
}
