package web

import (
	"net/http"
	"time"

	"github.com/google/uuid"

	"domicile/domain/account"
	"domicile/projections"
	"domicile/web/ui"
)

func (s *server) accounts(w http.ResponseWriter, r *http.Request) error {
	f, err := s.filters(r)
	if err != nil {
		return err
	}
	query := f.accountsQuery()
	var list projections.AccountList
	if f.valid() {
		if list, err = s.reader.Accounts(r.Context(), query); err != nil {
			return err
		}
	}
	return render(w, r, f.status(), accountsPage(f, list))
}

func (f *filters) accountsQuery() projections.AccountsQuery {
	return projections.AccountsQuery{Today: f.env.Today, Search: f.search(), Role: oneOf(f, "role", account.Roles()...), Paging: f.paging()}
}

func accountURL(id uuid.UUID) string { return "/accounts/" + id.String() }

func roleWords(env ui.Env, role account.Role) string { return env.Text("role." + string(role)) }

func roleOptions(env ui.Env) []ui.Option {
	options := []ui.Option{{Label: env.Text("filter.all")}}
	for _, role := range account.Roles() {
		options = append(options, ui.Option{Value: string(role), Label: roleWords(env, role)})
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

func lastSignIn(env ui.Env, a projections.Account) string {
	switch {
	case a.Kind == account.Program: // it never signs in, however busy its tokens are
		return ""
	case a.LastSignIn.IsZero():
		return env.Text("value.never")
	default:
		return env.Time(a.LastSignIn)
	}
}
