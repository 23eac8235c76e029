package web

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/web/ui"
)

var (
	placeHoldForm = holdForm(func(t commands.HoldTarget) commands.Action { return commands.PlaceHold{HoldTarget: t} })
	liftHoldForm  = holdForm(func(t commands.HoldTarget) commands.Action { return commands.LiftHold{HoldTarget: t} })
)

func holdForm(action func(commands.HoldTarget) commands.Action) formKind {
	return formKind{
		name:   action(commands.HoldTarget{}).Name(),
		fields: func(f *form) templ.Component { return f.input(ui.Field{Name: "reason", Hint: f.text("reason_hint")}) },
		reason: noReason,
		action: func(f *form) commands.Action { return action(commands.HoldTarget{Person: f.id, Options: f.options()}) },
	}
}
