package web

import (
	"context"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/projections"
	"domicile/web/ui"
)

var programRoles = []account.Role{account.Viewer, account.Editor, account.Admin}

func (s *server) tokens(w http.ResponseWriter, r *http.Request) error {
	tokens, stamp, err := s.vault.APITokens(r.Context())
	if err != nil {
		return err
	}
	fresh := projections.Freshness{UpTo: stamp.UpTo, Position: stamp.Position}
	return render(w, r, http.StatusOK, tokensPage(tokens, fresh))
}

var createTokenForm = formKind{
	name: commands.CreateToken{}.Name(), path: "/tokens/new", reveals: true, reason: noReason,
	topic:   &topic{section: "/accounts", trail: below("tokens.title", "/tokens")},
	propose: func(f *form) { f.Set("role", string(account.Viewer)) },
	fields: func(f *form) templ.Component {
		return templ.Join(
			ui.Input(f.Form, ui.Field{Name: "name", Label: f.env.Text("label.program"), Hint: f.env.Text("create-token.name_hint")}),
			f.roleField(programRoles),
		)
	},
	action: func(f *form) commands.Action {
		return commands.CreateToken{Options: f.options(), Program: f.Get("name"), Role: f.Get("role")}
	},
}

var revokeTokenForm = formKind{
	name: commands.RevokeToken{}.Name(),
	topic: &topic{
		path: "/tokens/{id}", section: "/accounts", trail: below("tokens.title", "/tokens"),
		read: func(ctx context.Context, s *server, f *form) error {
			tokens, _, err := s.vault.APITokens(ctx)
			if i := slices.IndexFunc(tokens, func(t auth.Listed) bool { return t.ID == f.id }); i >= 0 {
				f.token = &tokens[i]
			}
			return err
		},
	},
	prefill: func(f *form) bool { return f.token != nil },
	fields: func(f *form) templ.Component {
		if f.token == nil {
			return templ.NopComponent
		}
		return subject("label.program", join(" · ", f.token.Name, roleWords(f.env, f.token.Role), f.env.Time(f.token.CreatedAt)))
	},
	action: func(f *form) commands.Action { return commands.RevokeToken{Options: f.options(), Token: f.id} },
}
