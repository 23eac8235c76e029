package page

import (
	"net/http"
	"net/url"

	"github.com/google/uuid"

	"domicile/web/ui"
)

// AccessLogURL lists the looks at one "person", or those of one "account".
func AccessLogURL(filter string, id uuid.UUID) string {
	return "/access-log?" + url.Values{filter: {id.String()}}.Encode()
}

// NoteOpened must come before a person's record is shown to the office. A HEAD request shows nothing.
func (s *Server) NoteOpened(r *http.Request, person uuid.UUID) error {
	if r.Method == http.MethodHead {
		return nil
	}
	return s.Vault.AccessLog().NoteOpened(r.Context(), s.Log, ui.In(r.Context()).User.Account, person)
}
