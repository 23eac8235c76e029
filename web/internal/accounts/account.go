package accounts

import (
	"net/http"

	"github.com/google/uuid"

	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/projections"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

type accountView struct {
	projections.AccountDetails
	env           ui.Env
	sessions      []auth.Listed // of the user's own account
	recoveryCodes int           // that it has left
}

func (s server) account(w http.ResponseWriter, r *http.Request) error {
	id, err := page.RouteID(r)
	if err != nil {
		return err
	}
	v := accountView{env: ui.In(r.Context())}
	if v.AccountDetails, err = s.Reader.Account(r.Context(), id, v.env.Today); err != nil {
		return err
	}
	return page.Render(w, r, http.StatusOK, accountPage(v))
}

func (s server) ownAccount(w http.ResponseWriter, r *http.Request) (err error) {
	v := accountView{env: ui.In(r.Context())}
	if v.AccountDetails, err = s.Reader.OwnAccount(r.Context(), v.env.User.Account, v.env.Today); err != nil {
		return err
	}
	if v.sessions, err = s.Vault.Sessions(r.Context(), v.ID); err != nil {
		return err
	}
	if v.recoveryCodes, err = s.Vault.RecoveryCodesLeft(r.Context(), v.ID); err != nil {
		return err
	}
	return page.Render(w, r, http.StatusOK, ownAccountPage(v))
}

func (s server) logoutElsewhere(w http.ResponseWriter, r *http.Request) error {
	if err := s.Vault.SignOutElsewhere(r.Context(), ui.In(r.Context()).User); err != nil {
		return err
	}
	http.Redirect(w, r, "/account", http.StatusSeeOther)
	return nil
}

// actions links to those forms that the account would not refuse.
func (v accountView) actions() []ui.Link {
	own, human := v.ID == v.env.User.Account, v.Kind == account.Human
	var links []ui.Link
	offer := func(kind form.Kind, possible bool) {
		if possible {
			links = append(links, ui.Link{Text: v.env.Text(kind.Name + ".title"), URL: page.AccountURL(v.ID) + "/" + kind.Name})
		}
	}
	offer(changeRoleForm, !own)
	offer(changeAccessForm, v.Role != account.Employee)
	offer(renameAccountForm, true)
	offer(linkPersonForm, v.Kind != account.Program && (!own || v.Person == uuid.Nil))
	offer(resetPasswordForm, human && !v.Disabled && !own)
	offer(unlinkIdentityForm, v.SingleSignOn)
	offer(joinForm, v.SingleSignOn && !v.HasPassword && !own)
	offer(removeFactorForm, v.SecondFactor && !own)
	offer(endSessionsForm, human && !v.Disabled && !v.LastSignIn.IsZero() && !own)
	offer(disableForm, !v.Disabled && !own)
	offer(enableForm, v.Disabled)
	return links
}

// ActivityWords finds its text by the event's type; a test fails if one is missing.
func ActivityWords(env ui.Env, event account.Event) string {
	key, pairs := "activity."+event.Type(), []string(nil)
	switch e := event.(type) {
	case account.Created:
		pairs = []string{"Role", page.RoleWords(env, e.Role)}
	case account.RoleChanged:
		pairs = []string{"Role", page.RoleWords(env, e.Role)}
	case account.AccessChanged:
		return accessChangeWords(env, e)
	case account.TokenCreated:
		if pairs = []string{"Role", page.RoleWords(env, e.Role), "Day", env.Date(e.Expires)}; !e.Expires.IsZero() {
			key += ".expiring"
		}
	case account.Renamed:
		pairs = []string{"Name", page.Join(" · ", e.Name, e.FullName)}
	case account.LockedOut:
		pairs = []string{"Time", env.Time(e.Until)}
	case account.GraceEnded:
		pairs = []string{"Days", env.Count("unit.days", e.Days)}
	case account.SignedIn:
		key += "." + string(e.Method)
	case account.LinkIssued:
		if e.Reset {
			key += ".reset"
		}
	case account.PersonLinked:
		if e.Person == uuid.Nil {
			key += ".none"
		}
	case account.IdentityLinked:
		if e.Identity == (account.Identity{}) {
			key += ".none"
		}
	}
	return env.Text(key, pairs...)
}
