package privacy

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/web/internal/form"
	"domicile/web/ui"
)

var (
	placeHoldForm = holdForm(func(t commands.HoldTarget) commands.Action { return commands.PlaceHold{HoldTarget: t} })
	liftHoldForm  = holdForm(func(t commands.HoldTarget) commands.Action { return commands.LiftHold{HoldTarget: t} })
)

func holdForm(action func(commands.HoldTarget) commands.Action) form.Kind {
	return form.Kind{
		Name: action(commands.HoldTarget{}).Name(),
		Fields: func(f *form.Form) templ.Component {
			return f.Input(ui.Field{Name: "reason", Hint: f.OwnText("reason_hint")})
		},
		Reason: form.NoReason,
		Action: func(f *form.Form) commands.Action {
			return action(commands.HoldTarget{Person: f.ID, Options: f.Options()})
		},
	}
}
