package privacy

import (
	"net/http"

	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
)

func (s server) exports(w http.ResponseWriter, r *http.Request, _ *lists.Filters, paging projections.Paging) error {
	list, err := s.Reader.Exports(r.Context(), paging)
	if err != nil {
		return err
	}
	return page.Render(w, r, http.StatusOK, exportsPage(list))
}
