package page

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"domicile/internal/eventstore"
	"domicile/web/ui"
)

// Progress tells the spinner whether the reports have reached a position. It answers as soon as they have, or after a second.
func (s *Server) Progress(w http.ResponseWriter, r *http.Request) error {
	position, err := positionOf(r)
	if err != nil {
		return err
	}
	reported := Reporting{reached: s.Reader.Await(r.Context(), position, time.Second)}
	if !reported.reached {
		reported.stillSince, _ = s.Reader.StillSince(r.Context()) // a failed poll says "not yet": the change itself is safe
	}
	return SendJSON(w, struct {
		Reached bool   `json:"reached"`
		Text    string `json:"text"`
	}{reported.reached, reported.words(ui.In(r.Context()))})
}

// Reporting says whether the reports have a change that was saved.
type Reporting struct {
	reached    bool
	stillSince time.Time // zero while they move on
}

// Reporting finds out whether the reports have the change at a position.
func (s *Server) Reporting(ctx context.Context, position int64) (r Reporting, err error) {
	if r.reached, err = s.Reader.Reached(ctx, position); err == nil && !r.reached {
		r.stillSince, err = s.Reader.StillSince(ctx)
	}
	return r, err
}

func (r Reporting) words(env ui.Env) string {
	switch {
	case r.reached:
		return env.Text("save.done")
	case r.stillSince.IsZero():
		return env.Text("save.catching_up")
	default:
		return env.Text("save.still", "Time", env.Time(r.stillSince))
	}
}

// Freshness moves on the stamp of an open page whose rows were read at a position.
func (s *Server) Freshness(w http.ResponseWriter, r *http.Request) error {
	position, err := positionOf(r)
	if err != nil {
		return err
	}
	fresh, err := s.Reader.FreshnessAt(r.Context(), position, shownBy(r.URL.Query().Get("kind")))
	if err != nil {
		return err
	}
	env := ui.In(r.Context())
	return SendJSON(w, struct {
		Behind bool      `json:"behind"`
		UpTo   time.Time `json:"up_to"`
		Text   string    `json:"text"`
		Today  string    `json:"today"` // at midnight the rows change with no event
		Latest bool      `json:"latest"`
	}{fresh.Behind, fresh.Shown().In(env.Zone), env.Time(fresh.WholeSecond()), env.Today.String(), fresh.HasLatest()})
}

// shownBy says which streams a page is about, by the kind of its freshness line.
func shownBy(kind string) eventstore.Kind {
	switch kind {
	case "account", "accounts":
		return eventstore.AccountKind
	case "exports":
		return eventstore.ExportKind
	default:
		return eventstore.PersonKind
	}
}

func positionOf(r *http.Request) (int64, error) {
	position, err := strconv.ParseInt(r.URL.Query().Get("position"), 10, 64)
	if err != nil || position < 0 {
		return 0, StatusError(http.StatusBadRequest)
	}
	return position, nil
}
