package merge

import (
	"errors"
	"net/http"
	"strings"

	"domicile/commands"
	"domicile/domain"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
)

// choose asks for the other record's personnel number, and leads on to the two side by side. It saves nothing.
func (s server) choose(w http.ResponseWriter, r *http.Request, f *form.Form) error {
	status, number := http.StatusOK, strings.TrimSpace(r.URL.Query().Get("number"))
	if r.URL.Query().Has("number") {
		other, err := s.Commands.PersonNumbered(r.Context(), number)
		switch {
		case number == "":
			f.Note(domain.Problem{Field: "number", Code: "merge.number_missing"})
		case errors.Is(err, commands.ErrNotFound):
			f.Note(domain.Problem{Field: "number", Code: "number.unknown", Value: number})
		case err != nil:
			return err
		case other == f.ID:
			f.Note(domain.Problem{Field: "number", Code: "merge.same"})
		default:
			http.Redirect(w, r, mergeURL(f.ID, other), http.StatusSeeOther)
			return nil
		}
		status = http.StatusUnprocessableEntity
		f.Set("number", number)
	}
	return page.Render(w, r, status, choosePage(f))
}
