package erasure

import (
	"slices"

	"domicile/domain"
	"domicile/internal/platform/search"
)

// marks are all that a record has ever said of who someone is.
type marks struct {
	names                    []domain.Name
	numbers, emails, streets []string
	codes                    []string // the other facts that point to one person
}

func marksOf(h domain.History) (m marks) {
	h = h.Own()
	for e := range h.Effects(0) {
		for _, name := range e.After.Names() {
			m.names = including(m.names, name.Value)
		}
		for _, number := range e.After.Numbers().All() {
			m.numbers = including(m.numbers, number)
		}
		details := e.After.DetailsOn(domain.Always().Last)
		for _, fact := range domain.PersonFacts(domain.Alone, domain.InParticulars) {
			switch value := fact.Of(details); fact.Kind {
			case domain.EmailFact:
				m.emails = including(m.emails, value)
			case domain.CodeFact, domain.PhoneFact:
				if value != details.Number {
					m.codes = including(m.codes, value)
				}
			case domain.TextFact, domain.UnitFact, domain.DateFact, domain.PastDateFact: // many people share them
			}
		}
	}
	for _, trail := range h.Trails() {
		for _, a := range trail.Addresses {
			m.streets = including(m.streets, a.Street)
		}
	}
	return m
}

// fullNames has each name in both orders, since a file may have had its columns swapped.
func (m marks) fullNames() (all []string) {
	for _, name := range m.names {
		all = append(all, name.Given+" "+name.Family, name.Family+" "+name.Given)
	}
	return all
}

// samePerson takes no single mark for proof: there are namesakes, a retraction frees the number, and a family shares the rest.
func (m marks) samePerson(other marks) bool {
	name, number := overlap(m.fullNames(), other.fullNames()), overlap(m.numbers, other.numbers)
	return name && number || (name || number) && (overlap(m.emails, other.emails) || overlap(m.streets, other.streets))
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(one string) bool {
		return slices.ContainsFunc(b, func(other string) bool { return search.Same(one, other) })
	})
}

// including adds a value that is neither zero nor there already.
func including[T comparable](all []T, one T) []T {
	if one == *new(T) || slices.Contains(all, one) {
		return all
	}
	return append(all, one)
}
