package projections

import (
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/project"
)

// perPerson makes a projection's rows from a function that returns one person's. People who are not listed have none.
func perPerson[R any](rowsOf func(*domain.Person) []R) project.Rows {
	return project.Per(eventstore.PersonKind, func(s eventstore.Set) []*domain.Person { return s.People }, func(p *domain.Person) []R {
		if !p.Listed() {
			return nil
		}
		return rowsOf(p)
	})
}

// perHistory is perPerson for rows that also depend on when things became known.
// It serves reports only: a command has the person, but not their history.
func perHistory[R any](rowsOf func(domain.History) []R) project.Rows {
	return project.Per(eventstore.PersonKind, func(s eventstore.Set) []domain.History { return s.Histories }, rowsOf)
}

// span begins a row that holds for a period.
type span struct {
	Person   uuid.UUID  `json:"person_id"`
	FirstDay civil.Date `json:"first_day"`
	LastDay  civil.Date `json:"last_day"`
}

func spanOf(p *domain.Person, period domain.Period) span {
	return span{Person: p.ID(), FirstDay: period.First, LastDay: period.Last}
}

// storable takes a day before the year 1 as unknown. Only bad history has one, and PostgreSQL would refuse it.
func storable(day civil.Date) civil.Date {
	if day.Before(domain.Always().First) {
		return civil.Date{}
	}
	return day
}

// onlyAddresses says that a command changed nothing but addresses, so a list that holds none stays as it is.
func onlyAddresses(changed eventstore.Set) bool {
	return !slices.ContainsFunc(changed.People, func(p *domain.Person) bool { return !p.OnlyAddressesChanged() })
}

// onlyAddressesAfter returns the people of whom nothing but addresses changed after a position.
func onlyAddressesAfter(changed eventstore.Set, position int64) (ids []uuid.UUID) {
	for _, h := range changed.Histories {
		if !slices.ContainsFunc(h.Changes, func(c domain.Change) bool { return c.Position > position && !domain.AboutAddress(c.Event) }) {
			ids = append(ids, h.ID)
		}
	}
	return ids
}
