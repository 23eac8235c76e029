package people

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/web/internal/form"
	"domicile/web/internal/history"
)

// The item is the version that the mistake made.
var undoForm = form.Kind{
	Name:     commands.Undo{}.Name(),
	Confirms: true,
	Prefill:  isChange,
	Fields: func(f *form.Form) templ.Component {
		if !isChange(f) {
			return templ.NopComponent
		}
		return storySubject(history.Stories(f.Env, f.History, f.Number("item")-1)[0])
	},
	Command: func(f *form.Form) commands.Command {
		return commands.Undo{Target: f.Target(), Change: f.Number("item")}
	},
}

func isChange(f *form.Form) bool {
	return f.Number("item") >= 1 && f.Number("item") <= len(f.History.Changes)
}
