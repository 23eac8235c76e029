package web

import "net/http"

func (s *server) exports(w http.ResponseWriter, r *http.Request) error {
	list, err := s.reader.Exports(r.Context(), pagingOf(r.URL.Query()))
	if err != nil {
		return err
	}
	return render(w, r, http.StatusOK, exportsPage(list))
}
