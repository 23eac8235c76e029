package people

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/internal/record"
)

var addressForms = []form.Kind{
	CorrectAddressForm, correctMoveDateForm, renameAddressForm,
	retractRenamingForm, reinstateRenamingForm,
}

// CorrectAddressForm also lends its fields to an employee's request. The item is a wording: a residence as entered, or a renaming of it.
var CorrectAddressForm = form.Kind{
	Name: commands.CorrectAddress{}.Name(),
	Prefill: func(f *form.Form) bool {
		if f.Get("item") == "" {
			if r, ok := pickResidence(f); ok {
				f.Set("item", r.WordingOn(f.Env.Today).ID.String())
			}
		}
		entered, ok := f.Person.Entered(f.Item())
		f.SetAddress(entered.Value)
		return ok
	},
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(f.About("form.on_record", enteredLines), page.Fieldset("correct-address.legend", "", f.AddressInput()))
	},
	Command: func(f *form.Form) commands.Command {
		return commands.CorrectAddress{Target: f.Target(), Wording: f.Get("item"), Address: f.Address()}
	},
}

var correctMoveDateForm = form.Kind{
	Name: commands.CorrectMoveDate{}.Name(),
	Prefill: func(f *form.Form) bool {
		r, ok := pickResidence(f)
		f.Set("on", f.Env.Date(r.Since))
		return ok
	},
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(f.About("form.on_record", enteredLines), f.Date("on", "correct-move-date.on", false))
	},
	Command: func(f *form.Form) commands.Command {
		return commands.CorrectMoveDate{Target: f.Target(), Residence: f.Get("item"), On: f.Get("on")}
	},
}

var renameAddressForm = form.Kind{
	Name: commands.RenameAddress{}.Name(),
	Prefill: func(f *form.Form) bool {
		r, ok := pickResidence(f)
		if ok {
			f.SetAddress(r.WordingOn(f.Env.Today).Address)
		}
		return ok
	},
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(
			f.About("form.on_record", enteredLines),
			dated(f, datedWordings),
			page.Fieldset("rename-address.legend", "", f.AddressInput()),
			f.Date("on", "label.from", false),
		)
	},
	Command: func(f *form.Form) commands.Command {
		return commands.RenameAddress{
			Target: f.Target(), Residence: f.Get("item"), Address: f.Address(), On: f.Get("on"), Shown: form.ShownAs(f, form.AddressIn),
		}
	},
}

func datedWordings(f *form.Form) []record.Detail {
	r, _ := f.Person.Timeline().Find(f.Item())
	var wordings []domain.Dated[domain.Address]
	for i, w := range r.Wordings {
		if wordings = append(wordings, domain.Dated[domain.Address]{Value: w.Address}); i > 0 {
			wordings[i].From = w.Period.First
		}
	}
	return record.Spans(f.Env, wordings, page.Postal, nil)
}

var (
	retractRenamingForm = form.Confirmation("label.address", enteredLines, func(f *form.Form) commands.Command {
		return commands.RetractRenaming{Target: f.Target(), Renaming: f.Get("item")}
	})
	reinstateRenamingForm = form.Confirmation("label.address", enteredLines, func(f *form.Form) commands.Command {
		return commands.ReinstateRenaming{Target: f.Target(), Renaming: f.Get("item")}
	})
)
