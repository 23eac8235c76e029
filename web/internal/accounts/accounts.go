package accounts

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/internal/record"
	"domicile/web/ui"
)

func (s server) accounts(w http.ResponseWriter, r *http.Request, f *lists.Filters, query projections.AccountsQuery) (err error) {
	var list projections.AccountList
	if f.Valid() {
		if list, err = s.Reader.Accounts(r.Context(), query); err != nil {
			return err
		}
	}
	return page.Render(w, r, f.Status(), accountsPage(f, list))
}

func roleOptions(env ui.Env) []ui.Option {
	options := []ui.Option{{Label: env.Text("filter.all")}}
	for _, role := range account.Roles() {
		options = append(options, ui.Option{Value: string(role), Label: page.RoleWords(env, role)})
	}
	return options
}

func locked(a projections.Account) bool { return !a.Disabled && a.LockedUntil.After(time.Now()) }

// standing is empty for an account that simply works.
func standing(env ui.Env, a projections.Account) string {
	switch {
	case a.Disabled:
		return env.Text("standing.disabled")
	case locked(a):
		return env.Text("standing.locked")
	case a.Kind != account.Human:
		return env.Text("standing." + string(a.Kind))
	case a.PersonLeft:
		return env.Text("standing.left")
	case !a.HasPassword && !a.SingleSignOn:
		return env.Text("standing.invited")
	case a.Role == account.Employee && a.Person == uuid.Nil:
		return env.Text("standing.unlinked")
	default:
		return ""
	}
}

// LastSignIn is empty for a program.
func LastSignIn(env ui.Env, a projections.Account) string {
	switch {
	case a.Kind == account.Program: // it never signs in, however busy its tokens are
		return ""
	case a.LastSignIn.IsZero():
		return env.Text("value.never")
	default:
		return env.Time(a.LastSignIn)
	}
}

// savedAccount reports whether the user changed an account. Signing in changes nothing.
func savedAccount(env ui.Env, id uuid.UUID) bool {
	return env.Saved.Stream == id && !page.SavedOne(env, account.SignedIn{})
}

// OnPersonPage shows admins the person's own account, or a way to invite them.
func OnPersonPage(ctx context.Context, s *page.Server, v record.View, to *record.Addition) error {
	if !v.Env.User.May(account.Admin) {
		return nil
	}
	own, err := s.Reader.Accounts(ctx, projections.AccountsQuery{Today: v.Env.Today, People: []uuid.UUID{v.ID()}})
	if len(own.Items) > 0 {
		to.Details = append(to.Details, accountSection(own.Items[0]))
	} else if v.Listed() && !v.Guarded() {
		to.Menu = append(to.Menu, ui.MenuGroup{Links: []ui.Link{{Text: v.Env.Text("person.invite"), URL: invitationURL(v.Person)}}})
	}
	return err
}

func invitationURL(p *domain.Person) string {
	return "/accounts/new?" + url.Values{"number": {p.Numbers().Current}, "name": {cmp.Or(p.Email(), p.Numbers().Current)}}.Encode()
}
