package domain

import (
	"encoding/json"
	"errors"
	"slices"
)

// FactSet is some of a person's facts, or some parts of an address. Its JSON is a list of their names.
type FactSet uint64

// factNames gives each fact its bit. The bits are never stored.
var factNames = func() (names []string) {
	for _, f := range personFacts {
		names = append(names, f.Name)
	}
	for _, p := range addressParts {
		names = append(names, p.Name)
	}
	return names
}()

const anyFact = ^FactSet(0)

var (
	street = setOf("street")
	// firstFacts are those that an event without a list of changed facts holds. A further fact is not among them.
	firstFacts = setOf("given_name", "family_name", "department", "payroll_group", "street", "extra", "postal_code", "city", "region", "country")
)

// setOf takes declared names only.
func setOf(names ...string) (set FactSet) {
	for _, name := range names {
		set |= 1 << slices.Index(factNames, name)
	}
	return set
}

// Names returns the facts as forms, files and the API call them.
func (f FactSet) Names() []string {
	names := []string{}
	for i, name := range factNames {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// MarshalJSON implements [json.Marshaler].
func (f FactSet) MarshalJSON() ([]byte, error) { return json.Marshal(f.Names()) }

// UnmarshalJSON implements [json.Unmarshaler].
func (f *FactSet) UnmarshalJSON(data []byte) error {
	var names []string
	if err := json.Unmarshal(data, &names); err != nil {
		return err
	}
	if slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(factNames, name) }) {
		return errors.New("unknown fact")
	}
	*f = setOf(names...)
	return nil
}

// composite is a value whose parts change independently of each other.
type composite[T any] interface {
	comparable
	parts() []part[T]
}

// part says where a composite keeps one fact.
type part[T any] struct {
	fact FactSet
	in   func(*T) *string
}

func (p part[T]) of(value T) string { return *p.in(&value) }

var (
	nameParts       = partsOf(personFacts, func(f Fact) (string, func(*Name) *string) { return f.Name, f.name })
	assignmentParts = partsOf(personFacts, func(f Fact) (string, func(*Assignment) *string) { return f.Name, f.assignment })
	particularParts = partsOf(personFacts, func(f Fact) (string, func(*Particulars) *string) { return f.Name, f.particular })
	wordingParts    = partsOf(addressParts, func(p AddressPart) (string, func(*Address) *string) { return p.Name, p.In })
)

func (Name) parts() []part[Name]               { return nameParts }
func (Assignment) parts() []part[Assignment]   { return assignmentParts }
func (Particulars) parts() []part[Particulars] { return particularParts }
func (Address) parts() []part[Address]         { return wordingParts }

// The linter does not see that generic code calls them.
var _, _, _, _ = Name.parts, Assignment.parts, Particulars.parts, Address.parts

// partsOf picks the rows of a table that are kept in a T.
func partsOf[Row, T any](table []Row, pick func(Row) (name string, in func(*T) *string)) (parts []part[T]) {
	for _, row := range table {
		if name, in := pick(row); in != nil {
			parts = append(parts, part[T]{setOf(name), in})
		}
	}
	return parts
}

// differing returns the facts in which two values differ.
func differing[T composite[T]](a, b T) (facts FactSet) {
	for _, p := range a.parts() {
		if *p.in(&a) != *p.in(&b) {
			facts |= p.fact
		}
	}
	return facts
}

// with returns a value with some facts taken from another.
func with[T composite[T]](value T, facts FactSet, from T) T {
	for _, p := range value.parts() {
		if facts&p.fact != 0 {
			*p.in(&value) = *p.in(&from)
		}
	}
	return value
}

// amended changes in a value what somebody changed between two others, and nothing else.
func amended[T composite[T]](value, from, to T) T { return with(value, differing(from, to), to) }
