package web

import (
	"github.com/a-h/templ"

	"domicile/commands"
)

// The item is the version that the mistake made.
var undoForm = formKind{
	name:     commands.Undo{}.Name(),
	confirms: true,
	prefill:  isChange,
	fields: func(f *form) templ.Component {
		if !isChange(f) {
			return templ.NopComponent
		}
		return storySubject(stories(f.env, f.history, f.number("item")-1)[0])
	},
	command: func(f *form) commands.Command { return commands.Undo{Target: f.target(), Change: f.number("item")} },
}

func isChange(f *form) bool {
	return f.number("item") >= 1 && f.number("item") <= len(f.history.Changes)
}
