package web

import (
	"net/http"

	"domicile/projections"
)

func (s *server) exports(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	list, err := s.reader.Exports(r.Context(), projections.Paging{After: query.Get("after"), Before: query.Get("before")})
	if err != nil {
		return err
	}
	return render(w, r, http.StatusOK, exportsPage(list))
}
