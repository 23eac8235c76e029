package domain

import (
	"encoding/json"
	"errors"
	"slices"
)

// Facts is a set of the facts that make up a name, an assignment or an address. Its JSON is a list of their names.
type Facts uint64

// The bits follow factNames, and are never stored.
const (
	givenName Facts = 1 << iota
	familyName
	department
	payrollGroup
	street
	extra
	postalCode
	city
	region
	countryCode

	// firstFacts are those that an event without a list of changed facts holds. A further fact is not among them.
	firstFacts = countryCode<<1 - 1
	anyFact    = ^Facts(0)
)

var factNames = []string{
	"given_name", "family_name", "department", "payroll_group", "street", "extra", "postal_code", "city", "region", "country",
}

// Names returns the facts as forms, files and the API call them.
func (f Facts) Names() []string {
	names := []string{}
	for i, name := range factNames {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// MarshalJSON implements [json.Marshaler].
func (f Facts) MarshalJSON() ([]byte, error) { return json.Marshal(f.Names()) }

// UnmarshalJSON implements [json.Unmarshaler].
func (f *Facts) UnmarshalJSON(data []byte) error {
	var names []string
	if err := json.Unmarshal(data, &names); err != nil {
		return err
	}
	*f = 0
	for _, name := range names {
		i := slices.Index(factNames, name)
		if i < 0 {
			return errors.New("unknown fact")
		}
		*f |= 1 << i
	}
	return nil
}

// composite is a value whose parts change independently of each other.
type composite[T any] interface {
	comparable
	parts() []part[T]
}

// part says where a composite keeps one fact.
type part[T any] struct {
	fact Facts
	in   func(*T) *string
}

func (p part[T]) of(value T) string { return *p.in(&value) }

// differing returns the facts in which two values differ.
func differing[T composite[T]](a, b T) (facts Facts) {
	for _, p := range a.parts() {
		if *p.in(&a) != *p.in(&b) {
			facts |= p.fact
		}
	}
	return facts
}

// with returns a value with some facts taken from another.
func with[T composite[T]](value T, facts Facts, from T) T {
	for _, p := range value.parts() {
		if facts&p.fact != 0 {
			*p.in(&value) = *p.in(&from)
		}
	}
	return value
}

// amended changes in a value what somebody changed between two others, and nothing else.
func amended[T composite[T]](value, from, to T) T { return with(value, differing(from, to), to) }
