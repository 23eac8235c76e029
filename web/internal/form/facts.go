package form

import (
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"domicile/domain"
	"domicile/domain/custom"
	"domicile/web/ui"
)

// Fact is the field for one fact about a person.
func (f *Form) Fact(fact domain.Fact) templ.Component {
	field := ui.Field{Name: fact.Name, Label: f.Env.Label(fact), Optional: fact.Group() != domain.InName, Suggestions: f.Choices.Of(fact)}
	if own, _ := f.Env.Fields().Named(fact.Name); own.Kind == custom.Choice {
		return ui.Select(f.Form, field, f.choicesOf(own))
	}
	switch fact.Kind {
	case domain.DateFact:
		return f.day(field)
	case domain.PastDateFact:
		field.Hint, field.Short = f.Env.Text("form.past_date_hint"), true
		return ui.Date(f.Form, field)
	case domain.PhoneFact:
		field.Keyboard, field.Short = "tel", true
	case domain.CodeFact:
		field.Short = true
	case domain.EmailFact:
		field.Keyboard = "email"
	case domain.TextFact, domain.UnitFact:
	}
	return ui.Input(f.Form, field)
}

// choicesOf also offers a value that the person has kept from an earlier list.
func (f *Form) choicesOf(own custom.Field) []ui.Option {
	name, options := own.Fact().Name, []ui.Option{{}}
	for _, choice := range slices.Concat(own.Choices, []string{f.shown().Get(name), f.Get(name)}) {
		if option := (ui.Option{Value: choice, Label: choice}); !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	return options
}

// Facts is the fields for some facts. Those that the office does not seem to use are folded away.
func (f *Form) Facts(facts ...domain.Fact) templ.Component {
	var shown, folded []templ.Component
	var labels []string
	for _, fact := range facts {
		noted := slices.ContainsFunc(f.Notes, func(n ui.Note) bool { return n.Field == fact.Name })
		if noted || f.Get(fact.Name) != "" || f.shown().Get(fact.Name) != "" || f.Choices.Uses(fact) {
			shown = append(shown, f.Fact(fact))
		} else {
			folded, labels = append(folded, f.Fact(fact)), append(labels, f.Env.Label(fact))
		}
	}
	return templ.Join(append(shown, fold(labels, folded))...)
}

// AllFacts is the fields for some facts, none of them folded away.
func (f *Form) AllFacts(facts ...domain.Fact) templ.Component {
	fields := make([]templ.Component, len(facts))
	for i, fact := range facts {
		fields[i] = f.Fact(fact)
	}
	return templ.Join(fields...)
}

// Custom is what was typed into the office's own fields. It includes those that were retired since the form was opened, so that no typing is dropped unsaid.
func (f *Form) Custom() (typed domain.CustomValues) {
	for _, field := range f.Env.Fields() {
		if name := field.Fact().Name; f.Has(name) {
			typed = typed.With(field.Key, f.Get(name))
		}
	}
	return typed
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
