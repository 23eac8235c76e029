package web

import (
	"context"
	"strconv"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/internal/auth"
	"domicile/web/ui"
)

// aboutLink is the topic of a form that a one-time link opens. Opening does not use
// the link up, so a mail program that looks at links does no harm.
func aboutLink(kind auth.Kind) *topic {
	return &topic{
		read: func(ctx context.Context, s *server, f *form) error {
			link, err := s.vault.Find(ctx, kind, f.secret)
			if err != nil || kind == auth.Setup {
				return err
			}
			return s.readAccount(ctx, f, link.Account)
		},
		trail: func(*form) []ui.Link { return nil },
		next:  func(commands.Outcome) string { return "/" },
	}
}

var setUpForm = formKind{
	name: commands.SetUp{}.Name(), topic: aboutLink(auth.Setup), path: "/setup/{secret}", signsIn: true, reason: noReason,
	fields: func(f *form) templ.Component {
		return templ.Join(
			f.input(ui.Field{Name: "full_name", Hint: f.env.Text("invite.full_name_hint"), Optional: true, Autofill: "name"}),
			ui.Input(f.Form, ui.Field{Name: "name", Label: f.env.Text("label.user_name"), Hint: f.env.Text("set-up.name_hint"), Autofill: "username"}),
			f.newPasswordFields(),
		)
	},
	action: func(f *form) commands.Action {
		return commands.SetUp{Link: f.secret, UserName: f.Get("name"), FullName: f.Get("full_name"), NewPassword: f.newPassword()}
	},
}

var welcomeForm = formKind{
	name: commands.ChoosePassword{}.Name(), topic: aboutLink(auth.Link), path: "/welcome/{secret}", signsIn: true, reason: noReason,
	fields: func(f *form) templ.Component {
		if f.account == nil {
			return f.newPasswordFields()
		}
		return templ.Join(userName(f.account.Name), f.newPasswordFields())
	},
	action: func(f *form) commands.Action {
		return commands.ChoosePassword{Link: f.secret, NewPassword: f.newPassword()}
	},
}

var changePasswordForm = formKind{
	name: commands.ChangePassword{}.Name(), signsIn: true, reason: noReason,
	topic: &topic{path: "/account", trail: below("own.title", "/account")},
	fields: func(f *form) templ.Component {
		return templ.Join(
			userName(f.env.User.Name),
			ui.Password(f.Form, ui.Field{Name: "current", Label: f.env.Text("label.current_password"), Autofill: "current-password"}),
			f.newPasswordFields(),
		)
	},
	action: func(f *form) commands.Action {
		return commands.ChangePassword{Options: commands.Options{Actor: f.env.User.Account}, Current: f.Get("current"), NewPassword: f.newPassword()}
	},
}

func (f *form) newPasswordFields() templ.Component {
	hint := f.env.Text("form.password_hint", "Length", strconv.Itoa(auth.MinPassword))
	return templ.Join(
		ui.Password(f.Form, ui.Field{Name: "password", Label: f.env.Text("label.new_password"), Hint: hint, Autofill: "new-password"}),
		ui.Password(f.Form, ui.Field{Name: "again", Label: f.env.Text("label.password_again"), Autofill: "new-password"}),
	)
}

func (f *form) newPassword() commands.NewPassword {
	return commands.NewPassword{Password: f.Get("password"), Again: f.Get("again"), Form: f.Get("key")}
}
