package web

import (
	"github.com/a-h/templ"

	"domicile/commands"
)

var renameAddressForm = formKind{
	name: commands.RenameAddress{}.Name(),
	prefill: func(f *form) bool {
		r, ok := f.pickResidence()
		if ok {
			f.setAddress(r.Wordings[len(r.Wordings)-1].Address)
		}
		return ok
	},
	fields: func(f *form) templ.Component {
		return templ.Join(
			f.about("form.on_record", enteredLines),
			group("rename-address.legend", "", f.addressInput()),
			f.date("on", "label.from", false),
		)
	},
	command: func(f *form) commands.Command {
		return commands.RenameAddress{Target: f.target(), Residence: f.Get("item"), Address: f.address(), On: f.Get("on")}
	},
}

var (
	retractRenamingForm = confirmation("label.address", enteredLines, func(f *form) commands.Command {
		return commands.RetractRenaming{Target: f.target(), Renaming: f.Get("item")}
	})
	reinstateRenamingForm = confirmation("label.address", enteredLines, func(f *form) commands.Command {
		return commands.ReinstateRenaming{Target: f.target(), Renaming: f.Get("item")}
	})
)
