package web

import (
	"cmp"
	"context"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/web/ui"
)

var aboutAccount = &topic{
	path: "/accounts/{id}", section: "/accounts",
	read: func(ctx context.Context, s *server, f *form) error { return s.readAccount(ctx, f, f.id) },
	trail: func(f *form) []ui.Link {
		link := ui.Link{URL: accountURL(f.id)}
		if f.account != nil {
			link.Text = cmp.Or(f.account.FullName, f.account.Name)
		}
		return []ui.Link{f.link("accounts.title", "/accounts"), link}
	},
}

func (s *server) readAccount(ctx context.Context, f *form, id uuid.UUID) error {
	details, err := s.reader.Account(ctx, id, f.env.Today)
	if err == nil {
		f.account = &details.Account
	}
	return err
}

func (f *form) accountTarget() commands.AccountTarget {
	return commands.AccountTarget{Account: f.id, Options: f.options()}
}

var inviteForm = formKind{
	name: commands.Invite{}.Name(), path: "/accounts/new", reveals: true, reason: noReason,
	topic: &topic{section: "/accounts", trail: below("accounts.title", "/accounts")},
	// A person's page proposes its own values.
	propose: func(f *form) {
		query := f.env.URL.Query()
		f.Set("number", query.Get("number"))
		f.Set("name", query.Get("name"))
		f.Set("role", string(account.Employee))
	},
	fields: func(f *form) templ.Component {
		return templ.Join(f.accountNameFields(), f.roleField(account.Roles()), f.ownNumberField())
	},
	action: func(f *form) commands.Action {
		return commands.Invite{Options: f.options(), UserName: f.Get("name"), FullName: f.Get("full_name"), Role: f.Get("role"), Number: f.Get("number")}
	},
}

var changeRoleForm = formKind{
	name: commands.ChangeRole{}.Name(), topic: aboutAccount,
	prefill: func(f *form) bool {
		f.Set("role", string(f.account.Role))
		return true
	},
	fields: func(f *form) templ.Component {
		if f.account != nil && f.account.Kind == account.Program {
			return f.roleField(programRoles)
		}
		return f.roleField(account.Roles())
	},
	action: func(f *form) commands.Action {
		return commands.ChangeRole{AccountTarget: f.accountTarget(), Role: f.Get("role")}
	},
}

var renameAccountForm = formKind{
	name: commands.RenameAccount{}.Name(), topic: aboutAccount,
	prefill: func(f *form) bool {
		f.Set("name", f.account.Name)
		f.Set("full_name", f.account.FullName)
		return true
	},
	fields: (*form).accountNameFields,
	action: func(f *form) commands.Action {
		return commands.RenameAccount{
			AccountTarget: f.accountTarget(), UserName: f.Get("name"), FullName: f.Get("full_name"),
			KeepUserName: f.untouched("name"), KeepFullName: f.untouched("full_name"),
		}
	},
}

var linkPersonForm = formKind{
	name: commands.LinkPerson{}.Name(), topic: aboutAccount,
	prefill: func(f *form) bool {
		f.Set("number", f.account.PersonNumber)
		return true
	},
	fields: func(f *form) templ.Component {
		return f.input(ui.Field{Name: "number", Hint: f.env.Text("link-person.passes_on"), Short: true})
	},
	action: func(f *form) commands.Action {
		return commands.LinkPerson{AccountTarget: f.accountTarget(), Number: f.Get("number")}
	},
}

var (
	unlinkIdentityForm = accountConfirmation(func(t commands.AccountTarget) commands.Action { return commands.UnlinkIdentity{AccountTarget: t} })
	disableForm        = accountConfirmation(func(t commands.AccountTarget) commands.Action { return commands.DisableAccount{AccountTarget: t} })
	enableForm         = accountConfirmation(func(t commands.AccountTarget) commands.Action { return commands.EnableAccount{AccountTarget: t} })
	resetPasswordForm  = accountConfirmation(func(t commands.AccountTarget) commands.Action { return commands.ResetPassword{AccountTarget: t} }).revealing()
)

// accountConfirmation is the form of an action that needs no more than an account and a reason.
func accountConfirmation(action func(commands.AccountTarget) commands.Action) formKind {
	return formKind{
		name: action(commands.AccountTarget{}).Name(), topic: aboutAccount,
		fields: func(f *form) templ.Component {
			if f.account == nil {
				return templ.NopComponent
			}
			return subject("label.account", join(" · ", f.account.FullName, f.account.Name, roleWords(f.env, f.account.Role)))
		},
		action: func(f *form) commands.Action { return action(f.accountTarget()) },
	}
}

func (k formKind) revealing() formKind {
	k.reveals = true
	return k
}

func (f *form) accountNameFields() templ.Component {
	return templ.Join(
		ui.Input(f.Form, ui.Field{Name: "name", Label: f.env.Text("label.user_name"), Hint: f.env.Text("invite.name_hint")}),
		f.input(ui.Field{Name: "full_name", Hint: f.env.Text("invite.full_name_hint"), Optional: true}),
	)
}

func (f *form) ownNumberField() templ.Component {
	return f.input(ui.Field{Name: "number", Hint: f.env.Text("invite.number_hint"), Short: true})
}

func (f *form) roleField(roles []account.Role) templ.Component {
	var options []ui.Option
	for _, role := range roles {
		options = append(options, ui.Option{Value: string(role), Label: roleWords(f.env, role), Hint: f.env.Text("role." + string(role) + ".hint")})
	}
	return ui.Radios(f.Form, ui.Field{Name: "role", Label: f.env.Text("label.role")}, options)
}
