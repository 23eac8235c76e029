package web

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
)

var renameAddressForm = formKind{
	name: commands.RenameAddress{}.Name(),
	prefill: func(f *form) bool {
		r, ok := f.pickResidence()
		if ok {
			f.setAddress(r.WordingOn(f.env.Today).Address)
		}
		return ok
	},
	fields: func(f *form) templ.Component {
		return templ.Join(
			f.about("form.on_record", enteredLines),
			f.dated(datedWordings),
			group("rename-address.legend", "", f.addressInput()),
			f.date("on", "label.from", false),
		)
	},
	command: func(f *form) commands.Command {
		return commands.RenameAddress{
			Target: f.target(), Residence: f.Get("item"), Address: f.address(), On: f.Get("on"), Shown: shownAs(f, addressIn),
		}
	},
}

func datedWordings(f *form) []detail {
	r, _ := f.person.Timeline().Find(f.item())
	var wordings []domain.Dated[domain.Address]
	for i, w := range r.Wordings {
		if wordings = append(wordings, domain.Dated[domain.Address]{Value: w.Address}); i > 0 {
			wordings[i].From = w.Period.First
		}
	}
	return spans(f.env, wordings, postal, nil)
}

var (
	retractRenamingForm = confirmation("label.address", enteredLines, func(f *form) commands.Command {
		return commands.RetractRenaming{Target: f.target(), Renaming: f.Get("item")}
	})
	reinstateRenamingForm = confirmation("label.address", enteredLines, func(f *form) commands.Command {
		return commands.ReinstateRenaming{Target: f.target(), Renaming: f.Get("item")}
	})
)
