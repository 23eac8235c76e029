package web

import (
	"net/http"

	"domicile/domain/account"
	"domicile/projections"
	"domicile/web/ui"
)

const quickResults = 8

type startView struct {
	*filters
	overview projections.Overview
	found    *projections.Directory // nil without a search
}

func (s *server) start(w http.ResponseWriter, r *http.Request) error {
	if !ui.In(r.Context()).User.May(account.Viewer) {
		http.Redirect(w, r, "/me", http.StatusSeeOther)
		return nil
	}
	f, err := s.filters(r)
	if err != nil {
		return err
	}
	view := startView{filters: f}
	if search := f.search(); search == "" {
		view.overview, err = s.reader.Overview(r.Context(), f.env.Today)
	} else if f.valid() {
		view.found = new(projections.Directory)
		*view.found, err = s.reader.Employees(toShow(r), projections.DirectoryQuery{
			On: f.env.Today, Search: search, Status: projections.All, Paging: projections.Paging{Limit: quickResults},
		})
	}
	if err != nil {
		return err
	}
	return render(w, r, f.status(), startPage(view))
}

// tell finds the change in its history, because its sentence needs what was there before.
func (v startView) tell(recent projections.RecentChange) story {
	return stories(v.env, recent.Chronicle, recent.Version-1)[0]
}
