package page

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"

	"domicile/projections"
	"domicile/web/ui"
)

// MaxBody is the size of the largest form without a file.
const MaxBody = 256 << 10

// Posted returns the fields of a submitted form.
func Posted(r *http.Request) (url.Values, error) {
	err := r.ParseForm()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, StatusError(http.StatusRequestEntityTooLarge)
	} else if err != nil {
		return nil, StatusError(http.StatusBadRequest)
	}
	return r.PostForm, nil
}

// RouteID is the {id} of the route. A malformed one is not found.
func RouteID(r *http.Request) (uuid.UUID, error) {
	id, err := uuid.Parse(chi.URLParam(r, "id"))
	if err != nil {
		return uuid.Nil, StatusError(http.StatusNotFound)
	}
	return id, nil
}

// ToShow is the context for rows that are only shown. A replica may serve them once it has the user's own saves.
func ToShow(r *http.Request) context.Context {
	return projections.AllowReplica(r.Context(), ui.In(r.Context()).User.Account, 0)
}
