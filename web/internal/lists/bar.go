package lists

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"domicile/domain"
	"domicile/domain/custom"
	"domicile/internal/listing"
	"domicile/web/ui"
)

// bar is a page's filters, by where they stand.
type bar struct {
	shown, folded []listing.Filter
	names         []string // of both
}

// barOf folds the rare filters away until they are used, and leaves out those for facts that the office does not use.
func (f *Filters) barOf(filters []listing.Filter) (b bar) {
	var rare []listing.Filter
	for _, filter := range filters {
		if filter.Kind == listing.Search || filter.Arranges || f.Env.User.Access.NoAddresses && filter.OfAddress() && !f.typed(filter.Name) {
			continue
		}
		b.names = append(b.names, filter.Name)
		stem := strings.TrimSuffix(strings.TrimSuffix(filter.Name, "from"), "until") // the ends of a period stay together
		switch {
		case !filter.Rare:
			b.shown = append(b.shown, filter)
		case f.typed(filter.Name), filter.Kind == listing.Day && (f.typed(stem+"from") || f.typed(stem+"until")):
			rare = append(rare, filter)
		case filter.Fact.Name == "" || f.Choices.Uses(filter.Fact):
			b.folded = append(b.folded, filter)
		}
	}
	b.shown = append(b.shown, rare...)
	return b
}

func (f *Filters) used(names []string) (count int) {
	for _, name := range names {
		if f.typed(name) {
			count++
		}
	}
	return count
}

// typed also holds for a value that was refused, and may have been taken away.
func (f *Filters) typed(name string) bool {
	return f.Get(name) != "" || slices.ContainsFunc(f.Notes, func(n ui.Note) bool { return n.Field == name })
}

// FactField is the control for a filter on a fact.
func (f *Filters) FactField(filter listing.Filter) templ.Component {
	field := ui.Field{Name: filter.Name, Label: f.Env.Label(filter.Fact)}
	own, _ := f.Env.Fields().Named(filter.Fact.Name)
	switch {
	case filter.Fact.Kind == domain.UnitFact:
		return ui.Select(f.Form, field, f.valueOptions(filter.Name, f.Choices.Of(filter.Fact)))
	case own.Kind == custom.Choice:
		return ui.Select(f.Form, field, f.valueOptions(filter.Name, own.Choices))
	case !filter.Fact.IsDate():
		field.Placeholder = f.Env.Text("filter.whole_hint")
		return ui.Input(f.Form, field)
	case strings.HasSuffix(filter.Name, "from"):
		return f.PeriodEnd(filter.Name, f.Env.Text("filter.fact_from", "Label", field.Label))
	default:
		return f.PeriodEnd(filter.Name, f.Env.Text("filter.fact_until", "Label", field.Label))
	}
}

// PeriodEnd is the control for the first or the last day of a period.
func (f *Filters) PeriodEnd(name, label string) templ.Component {
	return ui.Date(f.Form, ui.Field{Name: name, Label: label, Placeholder: f.Env.Text("filter.period_hint")})
}

// valueOptions also offers a value that the URL has and nobody else.
func (f *Filters) valueOptions(name string, values []string) []ui.Option {
	if chosen := f.Get(name); chosen != "" && !slices.Contains(values, chosen) {
		values = append(slices.Clip(values), chosen)
	}
	options := []ui.Option{{Label: f.Env.Text("filter.all")}}
	for _, value := range values {
		options = append(options, ui.Option{Value: value, Label: value})
	}
	return options
}
