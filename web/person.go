package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/domain/request"
	"domicile/projections"
	"domicile/web/ui"
)

type personView struct {
	*domain.Person
	env       ui.Env
	at        viewpoint
	timeline  domain.Timeline
	stories   []story
	freshness projections.Freshness
	own       bool // shown to the person themselves, who changes it only by request
	mayAsk    bool // they have no correction waiting, so they can ask for one

	requests []projections.Request // the open ones
	account  *projections.Account  // the person's own, shown to admins
	privacy  privacyView

	saved    int64     // the position of the change that the user has just saved, or 0
	reported reporting // whether the reports have that change
}

func (s *server) person(w http.ResponseWriter, r *http.Request) error {
	id, err := routeID(r)
	if err != nil {
		return err
	}
	env := ui.In(r.Context())
	at := (&filters{Form: &ui.Form{Values: r.URL.Query()}, env: env}).viewpoint()
	history, freshness, err := s.reader.HistoryAt(r.Context(), id, at.knownAt)
	blank := err == nil && (!at.valid() || len(history.Changes) == 0)
	if blank {
		history, _, err = s.reader.History(r.Context(), id)
	}
	if errors.Is(err, projections.ErrErased) {
		return s.erased(w, r, id)
	} else if err != nil {
		return err
	}
	v := personView{Person: history.Person(), env: env, at: at, freshness: freshness}
	v.timeline, v.stories = v.Timeline(), stories(v.env, history, 0)
	if blank {
		return render(w, r, at.status(), blankPersonPage(v))
	}
	if at.shifted() {
		v.env.Today = at.on // the page is that of another day, with nothing to act on
		return render(w, r, http.StatusOK, personPage(v))
	}

	// "Saved" is only ever said of a change of the user's that is in this history.
	saved := env.Saved.Position
	if slices.ContainsFunc(history.Changes, func(c domain.Change) bool { return c.Position == saved }) {
		v.saved = saved
		if v.reported, err = s.reporting(r.Context(), saved); err != nil {
			return err
		}
	}
	if v.privacy, err = s.readPrivacy(r.Context(), history.History); err != nil {
		return err
	}
	if err := s.readTies(r.Context(), &v); err != nil {
		return err
	}
	return render(w, r, http.StatusOK, personPage(v))
}

// readTies reads what else is about the person, as far as the user can act on it.
func (s *server) readTies(ctx context.Context, v *personView) error {
	if v.env.OpenRequests > 0 {
		open, err := s.reader.Requests(ctx, projections.RequestsQuery{Status: request.StatusOpen, Person: v.ID()})
		if err != nil {
			return err
		}
		v.requests = open.Items
	}
	if !v.env.User.May(account.Admin) {
		return nil
	}
	own, err := s.reader.Accounts(ctx, projections.AccountsQuery{Today: v.env.Today, People: []uuid.UUID{v.ID()}})
	if len(own.Items) > 0 {
		v.account = &own.Items[0]
	}
	return err
}

// editable reports whether to offer the office's forms.
func (v personView) editable() bool {
	return !v.own && !v.at.shifted() && v.env.User.May(account.Editor)
}

// dayWords picks the words for today, or for the other day that is shown.
func (v personView) dayWords(today, other string) string {
	if v.at.shifted() {
		return v.env.Text(other, "Day", v.env.Date(v.at.on))
	}
	return v.env.Text(today)
}

func (v personView) invitation() string {
	return "/accounts/new?" + url.Values{"number": {v.Numbers().Current}, "name": {cmp.Or(v.Email(), v.Numbers().Current)}}.Encode()
}

func routeID(r *http.Request) (uuid.UUID, error) {
	id, err := uuid.Parse(chi.URLParam(r, "id"))
	if err != nil {
		return uuid.Nil, statusError(http.StatusNotFound)
	}
	return id, nil
}

// action links to a command's form under a short label.
func (v personView) action(label, command, item string) ui.Link {
	return ui.Link{Text: v.env.Text(label), URL: formURL(v.ID(), command, item)}
}

func (v personView) nextMove() (domain.Residence, bool) {
	i := slices.IndexFunc(v.timeline, func(r domain.Residence) bool { return r.Since.After(v.env.Today) })
	if i < 0 {
		return domain.Residence{}, false
	}
	return v.timeline[i], true
}

func (v personView) stay(r domain.Residence) string {
	if r.Until.IsZero() && r.Period.Last != domain.Always().Last {
		return v.env.Text("period.unknown_end", "First", v.env.Date(r.Since))
	}
	return periodWords(v.env, r.Since, r.Until)
}

func (v personView) residenceActions(r domain.Residence) []ui.Link {
	date := "correct-move-date.title"
	if r.Since.IsZero() {
		date = "person.supply_day"
	}
	return []ui.Link{
		v.action("person.correct_address", "correct-address", r.Wordings[0].ID.String()),
		v.action(date, "correct-move-date", r.ID.String()),
		v.action("person.rename", "rename-address", r.ID.String()),
		v.action("person.retract", "retract-move", r.ID.String()),
	}
}
