package web

import (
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
	return sendJSON(w, struct {
		Reached bool `json:"reached"`
	}{s.reader.Await(r.Context(), position, time.Second)})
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
	}{fresh.Behind, fresh.Shown().In(env.Zone), env.Time(fresh.Shown()), env.Today.String()})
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
