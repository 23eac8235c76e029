package form

import (
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"domicile/domain"
	"domicile/web/ui"
)

// Fact is the field for one fact about a person.
func (f *Form) Fact(fact domain.Fact) templ.Component {
	field := ui.Field{Name: fact.Name, Label: f.Env.Label(fact), Optional: fact.Group() != domain.InName, Suggestions: f.Choices.Of(fact)}
	switch fact.Kind {
	case domain.CodeFact:
		field.Short = true
	case domain.EmailFact:
		field.Keyboard = "email"
	case domain.TextFact, domain.UnitFact:
	}
	return ui.Input(f.Form, field)
}

// Facts is the fields for some facts. Those that the office does not seem to use are folded away.
func (f *Form) Facts(facts ...domain.Fact) templ.Component {
	var shown, folded []templ.Component
	var labels []string
	for _, fact := range facts {
		noted := slices.ContainsFunc(f.Notes, func(n ui.Note) bool { return n.Field == fact.Name })
		if fact.Basic || noted || f.Get(fact.Name) != "" || f.shown().Get(fact.Name) != "" || len(f.Choices.Of(fact)) > 0 {
			shown = append(shown, f.Fact(fact))
		} else {
			folded, labels = append(folded, f.Fact(fact)), append(labels, f.Env.Label(fact))
		}
	}
	return templ.Join(append(shown, fold(labels, folded))...)
}

// SetFacts fills in the fields of some facts.
func (f *Form) SetFacts(d domain.Details, facts ...domain.Fact) {
	for _, fact := range facts {
		f.Set(fact.Name, f.Env.Value(fact, d))
	}
}

// GivenFact is for [commands.WithFacts].
func (f *Form) GivenFact(fact domain.Fact) *string { return f.Given(fact.Name) }

// DetailsIn reads the facts from a form's fields, as they were typed.
func DetailsIn(fields url.Values) (d domain.Details) {
	for _, fact := range domain.PersonFacts() {
		fact.Set(&d, fields.Get(fact.Name))
	}
	return d
}
