package imports

import (
	"errors"
	"net/http"

	"github.com/google/uuid"

	"domicile/internal/upload"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// orItsImport leads a second tap on Import to the import that the first began, which has discarded the file.
func (s server) orItsImport(h page.Handler) page.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		cause := h(w, r)
		if !errors.Is(cause, upload.ErrGone) || !r.PostForm.Has(ui.Opener) {
			return cause
		}
		ticket := ticketOf(r)
		id, err := s.Commands.BatchOf(r.Context(), ticket.Account, ticket.Secret)
		if err != nil {
			return err
		} else if id == uuid.Nil {
			return cause
		}
		return page.Redirect(w, r, page.ImportURL(id))
	}
}
