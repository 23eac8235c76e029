package batches

import (
	"net/http"

	"domicile/domain/batch"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

func batchesQuery(env ui.Env, kinds ...batch.Kind) projections.BatchesQuery {
	return projections.BatchesQuery{Kinds: kinds, Now: env.Now, Paging: lists.PagingOf(env.URL.Query())}
}

func (s server) imports(w http.ResponseWriter, r *http.Request, _ *lists.Filters, query projections.BatchesQuery) error {
	list, err := s.Reader.Batches(r.Context(), query)
	if err != nil {
		return err
	}
	return page.Render(w, r, http.StatusOK, importsPage(list))
}

// batchView is a batch and, once it has ended, a page of what it changed.
type batchView struct {
	projections.Batch
	changes projections.ChangeList
	mayUndo bool
	report  *reportView // of an import, for whoever began it
}

func (s server) readBatch(r *http.Request, kinds ...batch.Kind) (v batchView, _ error) {
	id, err := page.RouteID(r)
	if err != nil {
		return v, err
	}
	// The batch comes first, and its stamp is the page's: the changes can only be newer.
	var fresh projections.Freshness
	query := batchesQuery(ui.In(r.Context()), kinds...)
	if v.Batch, fresh, err = s.Reader.Batch(r.Context(), id, query); err == nil && v.Status != batch.StatusRunning {
		v.changes, err = s.Reader.Changes(r.Context(), projections.ChangesQuery{Batch: id, OldestFirst: true, Paging: query.Paging})
	}
	if v.changes.Freshness = fresh; err == nil {
		v.mayUndo, err = s.mayUndo(r, id)
	}
	return v, err
}

func (s server) importPage(w http.ResponseWriter, r *http.Request) error {
	v, err := s.readBatch(r, batch.Import)
	switch {
	case err != nil:
	case r.URL.Query().Has("format"):
		return s.Long(func(w http.ResponseWriter, r *http.Request) error { return s.refusedRows(w, r, v.ID) })(w, r)
	case v.Status != batch.StatusRunning:
		v.report, err = s.readReport(r, v.ID)
	}
	if err != nil {
		return err
	}
	return page.Render(w, r, http.StatusOK, importPage(v))
}
