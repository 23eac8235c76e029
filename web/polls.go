package web

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"domicile/internal/eventstore"
	"domicile/web/ui"
)

// progress tells the spinner whether the reports have reached a position. It answers as soon as they have, or after a second.
func (s *server) progress(w http.ResponseWriter, r *http.Request) error {
	position, err := positionOf(r)
	if err != nil {
		return err
	}
	reported := reporting{reached: s.reader.Await(r.Context(), position, time.Second)}
	if !reported.reached {
		reported.stillSince, _ = s.reader.StillSince(r.Context()) // a failed poll says "not yet": the change itself is safe
	}
	return sendJSON(w, struct {
		Reached bool   `json:"reached"`
		Text    string `json:"text"`
	}{reported.reached, reported.words(ui.In(r.Context()))})
}

// reporting says whether the reports have a change that was saved.
type reporting struct {
	reached    bool
	stillSince time.Time // zero while they move on
}

func (s *server) reporting(ctx context.Context, position int64) (r reporting, err error) {
	if r.reached, err = s.reader.Reached(ctx, position); err == nil && !r.reached {
		r.stillSince, err = s.reader.StillSince(ctx)
	}
	return r, err
}

func (r reporting) words(env ui.Env) string {
	switch {
	case r.reached:
		return env.Text("save.done")
	case r.stillSince.IsZero():
		return env.Text("save.catching_up")
	default:
		return env.Text("save.still", "Time", env.Time(r.stillSince))
	}
}

// freshness moves on the stamp of an open page whose rows were read at a position.
func (s *server) freshness(w http.ResponseWriter, r *http.Request) error {
	position, err := positionOf(r)
	if err != nil {
		return err
	}
	fresh, err := s.reader.FreshnessAt(r.Context(), position, shownBy(r.URL.Query().Get("kind")))
	if err != nil {
		return err
	}
	env := ui.In(r.Context())
	return sendJSON(w, struct {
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
		return 0, statusError(http.StatusBadRequest)
	}
	return position, nil
}
