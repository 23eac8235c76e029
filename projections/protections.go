package projections

import (
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/retention"
	"domicile/internal/eventstore"
	"domicile/internal/project"
)

// protections is written with the save, so an address is withheld from the next request on, also in reports that are behind.
var _ = catalog.List(project.Projection{
	Name: "protections", Table: "protections", Key: "stream_id", WithoutAddresses: true, AlsoUnlisted: true,
	Rows: perAnyone(func(p *domain.Person) (rows []protectionRow) {
		if p.Protected() {
			rows = append(rows, protectionRow{p.ID(), p.ID()}, protectionRow{p.ID(), retention.HoldID(p.ID())})
		}
		return rows
	}),
	Unaffected: func(changed eventstore.Set) bool {
		return !slices.ContainsFunc(changed.People, func(p *domain.Person) bool {
			return p.Protected() || p.Erased() || hasUnsaved(p, domain.ProtectionLifted{})
		})
	},
})

type protectionRow struct {
	Person uuid.UUID `json:"person_id"`
	Stream uuid.UUID `json:"stream_id"`
}

// unlisted-people keeps someone in their scope after their registration is retracted, so that their clerk can take that back.
// It also leads from a merged record to its survivor.
var _ = catalog.List(project.Projection{
	Name: "unlisted-people", Table: "unlisted_people", Key: "first_day", WithoutAddresses: true, AlsoUnlisted: true,
	Rows: perAnyone(func(p *domain.Person) (rows []unlistedRow) {
		if p.Listed() || p.Erased() {
			return nil
		}
		for _, phase := range p.Phases() {
			a := phase.Assignment
			rows = append(rows, unlistedRow{spanOf(p, phase.Period), a.Department, a.PayrollGroup, a.Entity, a.Site, p.MergedInto()})
		}
		return rows
	}),
	Unaffected: func(changed eventstore.Set) bool {
		return !slices.ContainsFunc(changed.People, func(p *domain.Person) bool {
			return !p.Listed() || hasUnsaved(p, domain.RegistrationReinstated{}, domain.MergedBack{})
		})
	},
})

type unlistedRow struct {
	span
	Department   string    `json:"department"`
	PayrollGroup string    `json:"payroll_group"`
	Entity       string    `json:"entity"`
	Site         string    `json:"site"`
	MergedInto   uuid.UUID `json:"merged_into,omitzero"`
}

// perAnyone is [perPerson] for a list that also has those who are not listed.
func perAnyone[R any](rowsOf func(*domain.Person) []R) project.Rows {
	return project.Per(eventstore.PersonKind, func(s eventstore.Set) []*domain.Person { return s.People }, rowsOf)
}

func hasUnsaved(p *domain.Person, like ...domain.Event) bool {
	return slices.ContainsFunc(p.Unsaved(), func(c domain.Change) bool {
		return slices.ContainsFunc(like, func(e domain.Event) bool { return e.Type() == c.Event.Type() })
	})
}
