package accounts

import (
	"context"
	"net/http"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
	"domicile/domain/signin"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

func (s server) signInRules(w http.ResponseWriter, r *http.Request) error {
	rules, err := s.Reader.SignInRules(r.Context())
	if err != nil {
		return err
	}
	return page.Render(w, r, http.StatusOK, rulesPage(rules, s.SSO != nil))
}

var aboutRules = &form.Topic{
	Path: "/sign-in", Section: "/accounts", Trail: form.Below("sign-in.title", "/sign-in"),
	Read: func(ctx context.Context, s *page.Server, f *form.Form) error {
		policy, err := s.Vault.Policy(ctx)
		if err == nil {
			f.Keep(policy)
		}
		return err
	},
}

var requireFactorForm = form.Kind{
	Name: commands.RequireSecondFactor{}.Name(), Topic: aboutRules,
	Prefill: func(f *form.Form) bool {
		for _, role := range account.Roles() {
			if f.Set(string(role), ""); form.Kept[signin.Policy](f).NeedsSecondFactor(role) {
				f.Set(string(role), "true")
			}
		}
		return true
	},
	Fields: func(f *form.Form) templ.Component {
		var boxes []templ.Component
		for _, role := range slices.Backward(account.Roles()) {
			boxes = append(boxes, ui.Checkbox(f.Form, ui.Field{Name: string(role), Label: page.RoleWords(f.Env, role)}))
		}
		return page.Fieldset("sign-in.roles", "", boxes...)
	},
	// A box that the admin left alone is left out, so that it reverts nothing of another's.
	Action: func(f *form.Form) commands.Action {
		ticked := func(role account.Role) *bool {
			if f.Untouched(string(role)) {
				return nil
			}
			return new(f.Get(string(role)) != "")
		}
		return commands.RequireSecondFactor{
			Options: f.Options(), Admin: ticked(account.Admin), Editor: ticked(account.Editor), Viewer: ticked(account.Viewer), Employee: ticked(account.Employee),
		}
	},
}

var passwordsOffForm = form.Kind{
	Name: commands.SwitchPasswordsOff{}.Name(), Topic: aboutRules, Fields: noFields, Obstacle: untriedProvider,
	Send: func(ctx context.Context, s *page.Server, f *form.Form) (commands.Outcome, error) {
		if refusal := untriedProvider(f); refusal != nil {
			return commands.Outcome{}, refusal
		}
		return s.Commands.Do(ctx, commands.SwitchPasswordsOff{Options: f.Options(), Issuer: s.Issuer()})
	},
}

// untriedProvider lets only an admin for whom single sign-on works today give up their password.
func untriedProvider(f *form.Form) domain.Refusal {
	if f.Env.User.Proof.ByProvider {
		return nil
	}
	return domain.Refusal{{Code: "passwords.try_provider"}}
}

var passwordsOnForm = form.Kind{
	Name: commands.SwitchPasswordsOn{}.Name(), Topic: aboutRules, Fields: noFields,
	Action: func(f *form.Form) commands.Action { return commands.SwitchPasswordsOn{Options: f.Options()} },
}

var graceForm = form.Kind{
	Name: commands.SetGracePeriod{}.Name(), Topic: aboutRules,
	Prefill: func(f *form.Form) bool {
		if grace := form.Kept[signin.Policy](f).Grace(); grace.Set {
			f.Set("days", strconv.Itoa(grace.Days))
		}
		return true
	},
	Fields: func(f *form.Form) templ.Component {
		return ui.Input(f.Form, ui.Field{Name: "days", Label: f.Env.Text("sign-in.days"), Hint: f.Env.Text("sign-in.days_hint"), Short: true, Keyboard: "numeric"})
	},
	Action: func(f *form.Form) commands.Action {
		return commands.SetGracePeriod{Options: f.Options(), Days: f.Get("days")}
	},
}

var endAllSessionsForm = form.Kind{
	Name: commands.EndAllSessions{}.Name(), Topic: aboutRules, Fields: noFields,
	Action: func(f *form.Form) commands.Action {
		return commands.EndAllSessions{Options: f.Options(), Session: f.Env.User.Token}
	},
}

var endSessionsForm = accountConfirmation(func(t commands.AccountTarget) commands.Action { return commands.EndSessions{AccountTarget: t} })

func factorWords(env ui.Env, policy *signin.Policy) string {
	var roles []string
	for _, role := range slices.Backward(account.Roles()) {
		if policy.NeedsSecondFactor(role) {
			roles = append(roles, page.RoleWords(env, role))
		}
	}
	if roles == nil {
		return env.Text("sign-in.factor_optional")
	}
	return env.Text("sign-in.factor_required", "Roles", page.Join(", ", roles...))
}

func graceWords(env ui.Env, grace signin.Grace) string {
	switch {
	case !grace.Set:
		return env.Text("sign-in.no_grace")
	case grace.Days == 0:
		return env.Text("sign-in.grace_zero")
	default:
		return env.Count("sign-in.grace", grace.Days)
	}
}

func ruleWords(env ui.Env, event signin.Event) string {
	switch e := event.(type) {
	case signin.SecondFactorRuled:
		if e.Required {
			return env.Text("sign-in.factor_required", "Roles", page.RoleWords(env, e.Role))
		}
		return env.Text("sign-in.factor_waived", "Roles", page.RoleWords(env, e.Role))
	case signin.PasswordsSwitched:
		if e.Off {
			return env.Text("sign-in.passwords_off")
		}
		return env.Text("sign-in.passwords_on")
	case signin.GracePeriodSet:
		if e.Days == nil {
			return graceWords(env, signin.Grace{})
		}
		return graceWords(env, signin.Grace{Set: true, Days: *e.Days})
	default:
		return env.Text("sign-in.sessions_ended")
	}
}
