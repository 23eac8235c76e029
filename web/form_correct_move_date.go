package web

import (
	"github.com/a-h/templ"

	"domicile/commands"
)

var correctMoveDateForm = formKind{
	name: commands.CorrectMoveDate{}.Name(),
	prefill: func(f *form) bool {
		r, ok := f.pickResidence()
		f.Set("on", f.env.Date(r.Since))
		return ok
	},
	fields: func(f *form) templ.Component {
		return templ.Join(f.about("form.on_record", enteredLines), f.date("on", "correct-move-date.on", false))
	},
	command: func(f *form) commands.Command {
		return commands.CorrectMoveDate{Target: f.target(), Residence: f.Get("item"), On: f.Get("on")}
	},
}
