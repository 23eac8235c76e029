package web

import (
	"context"
	"errors"
	"net/http"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/projections"
	"domicile/web/ui"
)

// privacyView is the part of a person's page that is about data protection. Only admins have any of it.
type privacyView struct {
	holds     projections.Holds
	trails    []domain.Trail
	redacting bool // an address was blanked, and that is not complete yet
}

func (s *server) readPrivacy(ctx context.Context, history domain.History) (v privacyView, err error) {
	if !ui.In(ctx).User.May(account.Admin) {
		return v, nil
	}
	v.trails = history.Trails()
	if v.holds, err = s.reader.Holds(ctx, history.ID); err != nil {
		return v, err
	}
	latest, err := s.reader.Erasure(ctx, history.ID)
	if errors.Is(err, projections.ErrNotFound) {
		return v, nil
	}
	v.redacting = !latest.Complete
	return v, err
}

// erased stands in for the page of someone who was erased.
func (s *server) erased(w http.ResponseWriter, r *http.Request, person uuid.UUID) error {
	erasure, err := s.reader.Erasure(r.Context(), person)
	if err != nil {
		return err
	}
	return render(w, r, http.StatusGone, erasedPage(erasure))
}

// undoable leaves out what is blank, and the blanking itself.
func (s story) undoable() bool {
	switch s.Event.(type) {
	case domain.Blanked, domain.AddressRedacted:
		return false
	default:
		return s.undoneBy == 0
	}
}

// nameWords is what to call a person today, who may be erased.
func nameWords(env ui.Env, p *domain.Person) string {
	if p.Erased() {
		return env.Text("erased.name")
	}
	return p.DetailsOn(env.Today).Name.Full()
}

// byWords is an account's name after "by", where the account may be erased.
func byWords(env ui.Env, name string) string {
	if name == projections.ErasedAccount {
		return env.Text("history.erased_account")
	}
	return name
}

// accountWords is [byWords] for a name that stands by itself.
func accountWords(env ui.Env, name string) string {
	if name == projections.ErasedAccount {
		return env.Text("erased.account")
	}
	return name
}
