package api

import (
	"encoding/json"
	"fmt"

	"github.com/danielgtaylor/huma/v2"

	"domicile/domain"
)

// facts are those of a person that an answer has beside its own fields. Each is always there: without a value, a text is "" and a date is null.
type facts []domain.Fact

var (
	allFacts        facts = domain.PersonFacts()
	assignmentFacts facts = domain.PersonFacts(domain.InAssignment)
)

// marshal takes an answer that has at least one field of its own.
func (fs facts) marshal(answer any, details domain.Details) ([]byte, error) {
	object, err := json.Marshal(answer)
	if err != nil {
		return nil, err
	}
	object = object[:len(object)-1]
	for _, f := range fs {
		text := new(f.Of(details))
		if f.IsDate() && *text == "" {
			text = nil
		}
		value, err := json.Marshal(text)
		if err != nil {
			return nil, err
		}
		object = fmt.Appendf(object, ",%q:%s", f.Name, value)
	}
	return append(object, '}'), nil
}

func (fs facts) describe(s *huma.Schema) *huma.Schema {
	for _, f := range fs {
		s.Properties[f.Name], s.Required = &huma.Schema{Type: huma.TypeString}, append(s.Required, f.Name)
		if f.IsDate() {
			s.Properties[f.Name].Format, s.Properties[f.Name].Nullable = "date", true
		}
	}
	return s
}

func (p person) MarshalJSON() ([]byte, error) {
	type own person
	return allFacts.marshal(own(p), p.details)
}

func (e employee) MarshalJSON() ([]byte, error) {
	type own employee
	return allFacts.marshal(own(e), e.details)
}

func (r resident) MarshalJSON() ([]byte, error) {
	type own resident
	return allFacts.marshal(own(r), r.details)
}

func (a assignment) MarshalJSON() ([]byte, error) {
	type own assignment
	return assignmentFacts.marshal(own(a), domain.Details{Assignment: a.value})
}

func (person) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	return allFacts.describe(s)
}

func (employee) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	return allFacts.describe(s)
}

func (resident) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	return allFacts.describe(s)
}

func (assignment) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	return assignmentFacts.describe(s)
}
