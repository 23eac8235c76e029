package accounts

import (
	"context"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/projections"
	"domicile/web/internal/form"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

var programRoles = []account.Role{account.Viewer, account.Editor, account.Admin}

func (s server) tokens(w http.ResponseWriter, r *http.Request, _ *lists.Filters, _ projections.Paging) error {
	tokens, stamp, err := s.Vault.APITokens(r.Context())
	if err != nil {
		return err
	}
	fresh := projections.Freshness{UpTo: stamp.UpTo, Position: stamp.Position}
	return page.Render(w, r, http.StatusOK, tokensPage(tokens, fresh))
}

var createTokenForm = form.Kind{
	Name: commands.CreateToken{}.Name(), Path: "/tokens/new", Result: revealSecret, Reason: form.NoReason,
	Topic:   &form.Topic{Section: "/accounts", Trail: form.Below("tokens.title", "/tokens"), Read: readChoices},
	Propose: func(f *form.Form) { f.Set("role", string(account.Viewer)) },
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(
			ui.Input(f.Form, ui.Field{Name: "name", Label: f.Env.Text("label.program"), Hint: f.Env.Text("create-token.name_hint")}),
			roleField(f, programRoles),
			ui.Date(f.Form, ui.Field{Name: "expires", Label: f.Env.Text("tokens.expires"), Hint: f.Env.Text("create-token.expires_hint"), Optional: true, Short: true}),
			accessFold(f),
		)
	},
	Action: func(f *form.Form) commands.Action {
		return commands.CreateToken{Options: f.Options(), Program: f.Get("name"), Role: f.Get("role"), Expires: f.Get("expires"), Grant: grantOf(f)}
	},
}

var revokeTokenForm = form.Kind{
	Name: commands.RevokeToken{}.Name(),
	Topic: &form.Topic{
		Path: "/tokens/{id}", Section: "/accounts", Trail: form.Below("tokens.title", "/tokens"),
		Read: func(ctx context.Context, s *page.Server, f *form.Form) error {
			tokens, _, err := s.Vault.APITokens(ctx)
			if i := slices.IndexFunc(tokens, func(t auth.Listed) bool { return t.ID == f.ID }); i >= 0 {
				f.Keep(&tokens[i])
			}
			return err
		},
	},
	Prefill: func(f *form.Form) bool { return tokenOf(f) != nil },
	Fields: func(f *form.Form) templ.Component {
		if tokenOf(f) == nil {
			return templ.NopComponent
		}
		return page.Subject("label.program", page.Join(" · ", tokenOf(f).Name, page.RoleWords(f.Env, tokenOf(f).Role), f.Env.Time(tokenOf(f).CreatedAt)))
	},
	Action: func(f *form.Form) commands.Action { return commands.RevokeToken{Options: f.Options(), Token: f.ID} },
}

func tokenOf(f *form.Form) *auth.Listed { return form.Kept[auth.Listed](f) }
