package web

import (
	"github.com/a-h/templ"

	"domicile/commands"
)

// The item is a wording: a residence as entered, or a renaming of it.
var correctAddressForm = formKind{
	name: commands.CorrectAddress{}.Name(),
	prefill: func(f *form) bool {
		if f.Get("item") == "" {
			if r, ok := f.pickResidence(); ok {
				f.Set("item", r.WordingOn(f.env.Today).ID.String())
			}
		}
		entered, ok := f.person.Entered(f.item())
		f.setAddress(entered.Value)
		return ok
	},
	fields: func(f *form) templ.Component {
		return templ.Join(f.about("form.on_record", enteredLines), group("correct-address.legend", "", f.addressInput()))
	},
	command: func(f *form) commands.Command {
		return commands.CorrectAddress{Target: f.target(), Wording: f.Get("item"), Address: f.address()}
	},
}
