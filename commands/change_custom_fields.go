package commands

import (
	"strings"

	"domicile/domain"
	"domicile/domain/custom"
)

// ChangeCustomFields records new values of the office's own fields. An empty one takes the value away, and what is left out stays.
type ChangeCustomFields struct {
	Target
	Custom domain.CustomValues `json:"custom"`
}

func (ChangeCustomFields) Name() string { return "change-custom-fields" }

func (c ChangeCustomFields) parse(in *input) decision {
	own := in.custom(c.Custom)
	in.whenLoaded(func(p *domain.Person) { in.checkCustom(own, p.DetailsOn(in.today)) })
	return func(p *domain.Person) error { return p.ChangeCustomFields(own.over(p.DetailsOn(in.today)).Custom) }
}

// custom reads values of the office's own fields. A choice takes the office's spelling.
func (in *input) custom(typed domain.CustomValues) (given givenFacts) {
	for key, text := range typed.All() {
		name := domain.CustomFact(key, domain.TextFact).Name
		field, known := in.fields().Named(name)
		if !known {
			in.fail(domain.Problem{Field: "custom", Code: "field.no_such_key", Value: in.text("custom", key, maxText)})
			continue
		}
		value, _ := field.Choose(in.fact(field.Fact(), text))
		given = append(given, givenFact{field.Fact(), value})
	}
	return given
}

// checkCustom lets a person keep or lose a value that the office no longer offers.
func (in *input) checkCustom(given givenFacts, old domain.Details) {
	for _, f := range given {
		field, _ := in.fields().Named(f.Name)
		switch _, offered := field.Choose(f.value); {
		case f.value == "" || f.value == f.Of(old):
		case field.Retired:
			in.fail(domain.Problem{Field: f.Name, Code: "field.retired", Value: field.Label})
		case field.Kind == custom.Choice && !offered:
			in.fail(domain.Problem{Field: f.Name, Code: "field.no_choice", Value: f.value, Hint: strings.Join(field.Choices, ", ")})
		}
	}
}
