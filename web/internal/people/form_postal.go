package people

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
)

var postalForms = []form.Kind{setPostalForm, endPostalForm, correctPostalForm, retractPostalForm, reinstatePostalForm}

var setPostalForm = form.Kind{
	Name:    commands.SetPostalAddress{}.Name(),
	Propose: moveForm.Propose,
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(
			f.About("postal.today", func(f *form.Form) []string { return postalWords(f, f.Person.PostalAddressOn(f.Env.Today)) }),
			page.Fieldset("label.postal_address", "postal.address_hint", f.AddressInput()),
			f.Date("on", "postal.first_day", false),
			f.Date("until", "postal.last_day", true),
		)
	},
	Command: func(f *form.Form) commands.Command {
		return commands.SetPostalAddress{Target: f.Target(), Address: f.Address(), On: f.Get("on"), Until: f.Get("until")}
	},
}

var endPostalForm = form.Kind{
	Name: commands.EndPostalAddress{}.Name(),
	Prefill: func(f *form.Form) bool {
		_, ok := pickPostalAddress(f)
		return ok
	},
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(f.About("label.postal_address", postalLines), f.Date("on", "postal.last_day", false))
	},
	Command: func(f *form.Form) commands.Command {
		return commands.EndPostalAddress{Target: f.Target(), PostalAddress: f.Get("item"), On: f.Get("on")}
	},
}

var correctPostalForm = form.Kind{
	Name: commands.CorrectPostalAddress{}.Name(),
	Prefill: func(f *form.Form) bool {
		a, ok := pickPostalAddress(f)
		f.SetAddress(a.Address)
		f.Set("from", f.Env.Date(a.From))
		f.Set("until", f.Env.Date(a.Until))
		return ok
	},
	Fields: func(f *form.Form) templ.Component {
		undated := false
		if f.Person != nil {
			a, _ := f.Person.EnteredPostalAddress(f.Item())
			undated = a.From.IsZero()
		}
		return templ.Join(
			f.About("form.on_record", postalLines),
			page.Fieldset("correct-address.legend", "", f.AddressInput()),
			f.Date("from", "postal.first_day", undated),
			f.Date("until", "postal.last_day", true),
		)
	},
	Command: func(f *form.Form) commands.Command {
		return commands.CorrectPostalAddress{
			Target: f.Target(), PostalAddress: f.Get("item"), Address: new(f.Address()), From: f.Given("from"), Until: f.Given("until"),
		}
	},
}

var (
	retractPostalForm = form.Confirmation("label.postal_address", postalLines, func(f *form.Form) commands.Command {
		return commands.RetractPostalAddress{Target: f.Target(), PostalAddress: f.Get("item")}
	})
	reinstatePostalForm = form.Confirmation("label.postal_address", postalLines, func(f *form.Form) commands.Command {
		return commands.ReinstatePostalAddress{Target: f.Target(), PostalAddress: f.Get("item")}
	})
)

// pickPostalAddress makes today's the item, unless one was asked for.
func pickPostalAddress(f *form.Form) (domain.PostalAddress, bool) {
	if f.Get("item") == "" {
		f.Set("item", f.Person.PostalAddressOn(f.Env.Today).ID.String())
	}
	return f.Person.EnteredPostalAddress(f.Item())
}

// postalLines gives the item the last day that the person's page shows, which may follow from the next address.
func postalLines(f *form.Form) []string {
	a, _ := f.Person.EnteredPostalAddress(f.Item())
	for _, live := range f.Person.PostalAddresses() {
		if live.ID == a.ID {
			a = live
		}
	}
	return postalWords(f, a)
}

func postalWords(f *form.Form, a domain.PostalAddress) []string {
	if a == (domain.PostalAddress{}) {
		return nil
	}
	return []string{page.AddressWords(f.Env, a.Address), page.PeriodWords(f.Env, a.From, a.Until)}
}
