package directory

import (
	"github.com/a-h/templ"

	"domicile/domain"
	"domicile/internal/listing"
	"domicile/projections"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// field is the control for one of the list's filters.
func (d directory) field(filter listing.Filter) templ.Component {
	field := ui.Field{Name: filter.Name}
	switch {
	case filter.Fact.Name != "":
		return d.FactField(filter)
	case filter.Kind == listing.Country:
		return d.CountryFilter()
	case filter.Kind == listing.Instant:
		return d.KnownAtFilter()
	case filter.Name == "on":
		return d.DayFilter()
	}
	switch field.Label = d.Env.Text("filter." + filter.Name); filter.Kind {
	case listing.Day:
		return d.PeriodEnd(filter.Name, field.Label)
	case listing.Choice:
		return ui.Select(d.Form, field, d.options(filter))
	default:
		return ui.Input(d.Form, field)
	}
}

// options begin with what holds while nothing is chosen.
func (d directory) options(filter listing.Filter) []ui.Option {
	unchosen := filter.Default
	if filter.Name == "status" {
		unchosen = string(listing.DefaultStatus(d.query))
	}
	options := []ui.Option{{Label: d.Env.Text("filter.all")}}
	for _, choice := range filter.Choices {
		if label := d.Env.Text("filter." + filter.Name + "." + choice); choice == unchosen {
			options[0].Label = label
		} else {
			options = append(options, ui.Option{Value: choice, Label: label})
		}
	}
	return options
}

// matched says which employment has put someone among the starters or leavers. It is empty without such a filter.
func (d directory) matched(e projections.Entry) string {
	if e.Matched == (domain.Employment{}) {
		return ""
	}
	return d.Env.Text("people.matched", "Period", page.PeriodWords(d.Env, e.Matched.HiredOn, e.Matched.LeftOn))
}
