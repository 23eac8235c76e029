package privacy

import (
	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/internal/record"
	"domicile/web/ui"
)

var protectForm = form.Kind{
	Name: commands.Protect{}.Name(), Confirms: true, Fields: whoseAddresses,
	Command: func(f *form.Form) commands.Command { return commands.Protect{Target: f.Target()} },
}

var unprotectForm = form.Kind{
	Name: commands.Unprotect{}.Name(), Confirms: true, Fields: whoseAddresses,
	Command: func(f *form.Form) commands.Command { return commands.Unprotect{Target: f.Target()} },
}

func whoseAddresses(f *form.Form) templ.Component {
	return f.About("label.name", func(f *form.Form) []string {
		return []string{page.Join(" · ", page.NameWords(f.Env, f.Person), f.Person.Numbers().Current)}
	})
}

// offerProtection lets any editor protect, and only one with the right lift that.
func offerProtection(v record.View, to *record.Addition) {
	command := protectForm.Name
	if v.Chronicle.Protected {
		command = unprotectForm.Name
	}
	if v.Editable() && (!v.Chronicle.Protected || v.Env.User.Access.Protected) {
		to.Menu = append(to.Menu, ui.MenuGroup{Heading: v.Env.Text("protection.title"), Links: v.Actions(uuid.Nil, command)})
	}
}
