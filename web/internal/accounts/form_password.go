package accounts

import (
	"context"
	"strconv"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/internal/auth"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// aboutLink is the topic of a form that a one-time link opens. Opening does not use
// the link up, so a mail program that looks at links does no harm.
func aboutLink(kind auth.Kind) *form.Topic {
	return &form.Topic{
		Read: func(ctx context.Context, s *page.Server, f *form.Form) error {
			link, err := s.Vault.Find(ctx, kind, f.Secret)
			if err != nil || kind == auth.Setup {
				return err
			}
			return readAccount(ctx, s, f, link.Account)
		},
		Trail: func(*form.Form) []ui.Link { return nil },
		Next:  func(commands.Outcome) string { return "/" },
	}
}

var setUpForm = form.Kind{
	Name: commands.SetUp{}.Name(), Topic: aboutLink(auth.Setup), Path: "/setup/{secret}", SignsIn: true, Reason: form.NoReason,
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(
			f.Input(ui.Field{Name: "full_name", Hint: f.Env.Text("invite.full_name_hint"), Optional: true, Autofill: "name"}),
			ui.Input(f.Form, ui.Field{Name: "name", Label: f.Env.Text("label.user_name"), Hint: f.Env.Text("set-up.name_hint"), Autofill: "username"}),
			newPasswordFields(f),
		)
	},
	Action: func(f *form.Form) commands.Action {
		return commands.SetUp{Link: f.Secret, UserName: f.Get("name"), FullName: f.Get("full_name"), NewPassword: newPassword(f)}
	},
}

var welcomeForm = form.Kind{
	Name: commands.ChoosePassword{}.Name(), Topic: aboutLink(auth.Link), Path: "/welcome/{secret}", SignsIn: true, Reason: form.NoReason,
	Fields: func(f *form.Form) templ.Component {
		if accountOf(f) == nil {
			return newPasswordFields(f)
		}
		return templ.Join(userName(accountOf(f).Name), newPasswordFields(f))
	},
	Action: func(f *form.Form) commands.Action {
		return commands.ChoosePassword{Link: f.Secret, NewPassword: newPassword(f)}
	},
}

var changePasswordForm = form.Kind{
	Name: commands.ChangePassword{}.Name(), SignsIn: true, Reason: form.NoReason,
	Topic: aboutOwnAccount,
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(
			userName(f.Env.User.Name),
			ui.Password(f.Form, ui.Field{Name: "current", Label: f.Env.Text("label.current_password"), Autofill: "current-password"}),
			newPasswordFields(f),
		)
	},
	Action: func(f *form.Form) commands.Action {
		return commands.ChangePassword{Options: commands.Options{Actor: f.Env.User.Account}, Current: f.Get("current"), NewPassword: newPassword(f)}
	},
}

func newPasswordFields(f *form.Form) templ.Component {
	hint := f.Env.Text("form.password_hint", "Length", strconv.Itoa(auth.MinPassword))
	return templ.Join(
		ui.Password(f.Form, ui.Field{Name: "password", Label: f.Env.Text("label.new_password"), Hint: hint, Autofill: "new-password"}),
		ui.Password(f.Form, ui.Field{Name: "again", Label: f.Env.Text("label.password_again"), Autofill: "new-password"}),
	)
}

func newPassword(f *form.Form) commands.NewPassword {
	return commands.NewPassword{Password: f.Get("password"), Again: f.Get("again"), Form: f.Get("key")}
}
