package web

import (
	"context"
	"net/http"

	"domicile/projections"
	"domicile/web/ui"
)

// toShow is the context for rows that are only shown. A replica may serve them once it has the user's own saves.
func toShow(r *http.Request) context.Context {
	return projections.AllowReplica(r.Context(), ui.In(r.Context()).User.Account, 0)
}
