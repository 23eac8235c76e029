package projections

import (
	"cmp"
	"slices"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/platform/search"
	"domicile/internal/project"
)

var employees = catalog.List(project.Projection{
	Name: "employees", Table: "employees", Key: "first_day", Rows: perPerson(employeeRows), Version: 2,
	Unaffected: onlyAddresses, SweepsClaims: true, WithoutAddresses: true,
})

type employeeRow struct {
	span
	Number       string `json:"number"`
	GivenName    string `json:"given_name"`
	FamilyName   string `json:"family_name"`
	SortName     string `json:"sort_name"`
	Email        string `json:"email"`
	Department   string `json:"department"`
	PayrollGroup string `json:"payroll_group"`
	// Any further fact is null while it is empty, so its new column needs no rebuild.
	domain.Assignment
	domain.Particulars
	Custom    domain.CustomValues `json:"custom,omitzero"`
	HiredOn   civil.Date          `json:"hired_on,omitzero"`
	LeftOn    civil.Date          `json:"left_on,omitzero"`
	HasLeft   bool                `json:"has_left"` // for good
	RehiredOn civil.Date          `json:"rehired_on,omitzero"`
	Search    string              `json:"search"`
}

// employeeRows gives each phase its own row, so a planned change appears on its day with no job and no event.
// It must not read addresses: see [onlyAddresses].
func employeeRows(p *domain.Person) []employeeRow {
	identifiers := identifiers(p)
	var rows []employeeRow
	for _, phase := range p.Phases() {
		details := p.DetailsOn(phase.Period.First)
		rows = append(rows, employeeRow{
			span:         spanOf(p, phase.Period),
			Number:       p.Numbers().Current,
			GivenName:    phase.Name.Given,
			FamilyName:   phase.Name.Family,
			SortName:     cmp.Or(phase.Name.Family, phase.Name.Given),
			Email:        p.Email(),
			Department:   phase.Assignment.Department,
			PayrollGroup: phase.Assignment.PayrollGroup,
			Assignment:   phase.Assignment,
			Particulars:  details.Particulars,
			Custom:       details.Custom,
			HiredOn:      storable(phase.Employment.HiredOn),
			LeftOn:       storable(phase.Employment.LeftOn),
			HasLeft:      phase.Status == domain.Left && phase.RehiredOn.IsZero(),
			RehiredOn:    phase.RehiredOn,
			Search:       search.Index(append([]string{phase.Name.Given, phase.Name.Family}, identifiers...)...),
		})
	}
	return withoutWaiting(p, rows)
}

// withoutWaiting gives the days before the first hire no row of their own, which for most people leaves one in all.
// A new name or assignment always begins a row, even an equal one, because an excerpt may end there.
func withoutWaiting(p *domain.Person, rows []employeeRow) []employeeRow {
	hire := slices.IndexFunc(rows, func(row employeeRow) bool { return row.FirstDay == row.HiredOn })
	if hire < 1 || begins(p.Names(), rows[hire].FirstDay) || begins(p.Assignments(), rows[hire].FirstDay) {
		return rows
	}
	joined := rows[hire]
	if joined.span = rows[hire-1].span; joined != rows[hire-1] {
		return rows
	}
	rows[hire].FirstDay = joined.FirstDay
	return slices.Delete(rows, hire-1, hire)
}

func begins[T comparable](values []domain.Dated[T], day civil.Date) bool {
	return slices.ContainsFunc(values, func(v domain.Dated[T]) bool { return v.From == day })
}
