package privacy

import (
	"net/http"

	"domicile/internal/exporter"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
)

func (s server) exports(w http.ResponseWriter, r *http.Request) error {
	list, err := s.Reader.Exports(r.Context(), lists.PagingOf(r.URL.Query()))
	if err != nil {
		return err
	}
	return page.Render(w, r, http.StatusOK, exportsPage(list))
}

func exportExports(*lists.Filters) exporter.List { return exporter.Exports() }
