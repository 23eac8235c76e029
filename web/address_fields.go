package web

import (
	"maps"
	"net/http"
	"net/url"
	"slices"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/platform/country"
	"domicile/web/ui"
)

var allAddressFields = []country.Field{country.Street, country.Extra, country.PostalCode, country.City, country.Region}

var autofill = map[country.Field]string{
	country.Street: "address-line1", country.Extra: "address-line2", country.PostalCode: "postal-code",
	country.City: "address-level2", country.Region: "address-level1",
}

// addressFields gives the script the fields of a newly chosen country, filled with what was typed.
func (s *server) addressFields(w http.ResponseWriter, r *http.Request) error {
	values, err := posted(r)
	if err != nil {
		return err
	}
	return render(w, r, http.StatusOK, blankForm(r, values).countryFields())
}

func addressValues(a domain.Address) url.Values {
	return url.Values{
		"street": {a.Street}, "extra": {a.Extra}, "postal_code": {a.PostalCode}, "city": {a.City}, "region": {a.Region}, "country": {a.Country},
	}
}

func (f *form) setAddress(a domain.Address) { maps.Copy(f.Values, addressValues(a)) }

func addressIn(fields url.Values) domain.Address {
	return domain.Address{
		Street: fields.Get("street"), Extra: fields.Get("extra"), PostalCode: fields.Get("postal_code"),
		City: fields.Get("city"), Region: fields.Get("region"), Country: fields.Get("country"),
	}
}

func (f *form) address() commands.Address { return commands.Address(addressIn(f.Values)) }

// layout returns the chosen country's fields in its order. One that it lacks stays while it holds a value, so no typing is lost.
func (f *form) layout() []ui.Field {
	rules := country.Of(f.Get("country"))
	names := slices.Clone(rules.Fields())
	for _, name := range allAddressFields {
		if !slices.Contains(names, name) && f.Get(string(name)) != "" {
			names = append(names, name)
		}
	}
	fields := make([]ui.Field, len(names))
	for i, name := range names {
		fields[i] = ui.Field{Name: string(name), Label: f.env.Text("address." + rules.Label(name))}
		fields[i].Optional = name != country.Street && name != country.City && !rules.Expects(name)
		if !f.env.User.May(account.Viewer) { // an employee only ever types their own address
			fields[i].Autofill = autofill[name]
		}
		switch name {
		case country.PostalCode:
			fields[i].Short = true
			if example := rules.Example(); example != "" {
				fields[i].Hint = f.env.Text("form.example", "Example", example)
			}
		case country.Region:
			fields[i].Suggestions = rules.Regions()
		default:
		}
	}
	return fields
}

// sortAddressNotes puts the notes on the address, which are next to each other, in the order of its fields.
func (f *form) sortAddressNotes() {
	layout := f.layout()
	place := func(n ui.Note) int {
		return slices.IndexFunc(layout, func(field ui.Field) bool { return field.Name == n.Field })
	}
	first := slices.IndexFunc(f.Notes, func(n ui.Note) bool { return place(n) >= 0 })
	end := max(first, 0)
	for end < len(f.Notes) && place(f.Notes[end]) >= 0 {
		end++
	}
	slices.SortStableFunc(f.Notes[max(first, 0):end], func(a, b ui.Note) int { return place(a) - place(b) })
}

func (f *form) countryOptions() []ui.Option {
	options := []ui.Option{{Label: f.env.Text("form.choose_country")}}
	for _, code := range country.Codes(f.env.Language()) {
		options = append(options, ui.Option{Value: code, Label: f.env.Locale.Country(code)})
	}
	return options
}
