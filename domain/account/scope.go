package account

import (
	"encoding/json"
	"iter"
	"slices"

	"cloud.google.com/go/civil"

	"domicile/domain"
)

// Scope limits an account to some people. The values of one fact are alternatives, and all facts that it names must fit.
// The zero value has everyone. It never changes, and compares with ==. Its JSON is {"site": ["Bonn", "Kiel"]}.
type Scope struct {
	encoded string // that JSON, in order
}

// ScopeFacts returns the facts that a scope can name.
func ScopeFacts() []domain.Fact {
	return slices.DeleteFunc(domain.PersonFacts(domain.InAssignment), func(f domain.Fact) bool {
		return !slices.Contains([]string{"entity", "site", "department", "payroll_group"}, f.Name)
	})
}

func scopeOf(byFact map[string][]string) Scope {
	for fact, values := range byFact {
		if byFact[fact] = slices.Compact(slices.Sorted(slices.Values(values))); len(values) == 0 {
			delete(byFact, fact)
		}
	}
	if len(byFact) == 0 {
		return Scope{}
	}
	encoded, _ := json.Marshal(byFact) // strings cannot fail
	return Scope{string(encoded)}
}

func (s Scope) byFact() map[string][]string {
	byFact := map[string][]string{}
	_ = json.Unmarshal([]byte(s.encoded), &byFact) // scopeOf has written it, or it is empty
	return byFact
}

// With returns the scope with other values for a fact. With none, the fact no longer limits it.
func (s Scope) With(fact domain.Fact, values ...string) Scope {
	byFact := s.byFact()
	byFact[fact.Name] = values
	return scopeOf(byFact)
}

// Values returns those that a fact must have one of, or nothing.
func (s Scope) Values(fact domain.Fact) []string { return s.byFact()[fact.Name] }

// All yields the facts that the scope names, with their values.
func (s Scope) All() iter.Seq2[domain.Fact, []string] {
	return func(yield func(domain.Fact, []string) bool) {
		byFact := s.byFact()
		for _, fact := range ScopeFacts() {
			if values := byFact[fact.Name]; len(values) > 0 && !yield(fact, values) {
				return
			}
		}
	}
}

// Includes goes by a person's assignment today, and by those that are planned. A leaver keeps their last.
func (s Scope) Includes(p *domain.Person, today civil.Date) bool {
	return s == Scope{} || !p.Erased() && slices.ContainsFunc(p.Phases(), func(phase domain.Phase) bool {
		return !phase.Period.Last.Before(today) && s.Fits(phase.Assignment)
	})
}

// Fits reports whether someone with an assignment is in the scope.
func (s Scope) Fits(a domain.Assignment) bool {
	for fact, values := range s.All() {
		if !slices.Contains(values, fact.Of(domain.Details{Assignment: a})) {
			return false
		}
	}
	return true
}

// MarshalJSON implements [json.Marshaler].
func (s Scope) MarshalJSON() ([]byte, error) { return json.Marshal(s.byFact()) }

// UnmarshalJSON implements [json.Unmarshaler]. It refuses a fact that no scope can name, since ignoring it would show more people.
func (s *Scope) UnmarshalJSON(data []byte) error {
	var byFact map[string][]string
	if err := json.Unmarshal(data, &byFact); err != nil {
		return err
	}
	for name := range byFact {
		if !slices.ContainsFunc(ScopeFacts(), func(f domain.Fact) bool { return f.Name == name }) {
			return domain.Refusal{{Field: "scope", Code: "scope.unknown_field", Value: name}}
		}
	}
	*s = scopeOf(byFact)
	return nil
}

// Equal is ==, for packages that compare field by field.
func (s Scope) Equal(other Scope) bool { return s == other }
