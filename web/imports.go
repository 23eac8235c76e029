package web

import (
	"net/http"
	"slices"

	"github.com/google/uuid"

	"domicile/domain/batch"
	"domicile/internal/exporter"
	"domicile/internal/repair"
	"domicile/projections"
	"domicile/web/ui"
)

func importURL(id uuid.UUID) string { return batchURL(batch.Import, id) }

// batchURL is empty for a kind that has no page.
func batchURL(kind batch.Kind, id uuid.UUID) string {
	if kind == batch.Import {
		return "/imports/" + id.String()
	}
	if slices.Contains(repair.Kinds, kind) {
		return repairURL(id)
	}
	return ""
}

func batchesQuery(env ui.Env, kinds ...batch.Kind) projections.BatchesQuery {
	return projections.BatchesQuery{Kinds: kinds, Now: env.Now, Paging: pagingOf(env.URL.Query())}
}

func exportImports(f *filters) exporter.List {
	return exporter.Batches("imports", batchesQuery(f.env, batch.Import))
}

func (s *server) imports(w http.ResponseWriter, r *http.Request) error {
	list, err := s.reader.Batches(r.Context(), batchesQuery(ui.In(r.Context()), batch.Import))
	if err != nil {
		return err
	}
	return render(w, r, http.StatusOK, importsPage(list))
}

// batchView is a batch and, once it has ended, a page of what it changed.
type batchView struct {
	projections.Batch
	changes projections.ChangeList
}

func (s *server) readBatch(r *http.Request, kinds ...batch.Kind) (v batchView, _ error) {
	id, err := routeID(r)
	if err != nil {
		return v, err
	}
	// The batch comes first, and its stamp is the page's: the changes can only be newer.
	var fresh projections.Freshness
	query := batchesQuery(ui.In(r.Context()), kinds...)
	if v.Batch, fresh, err = s.reader.Batch(r.Context(), id, query); err == nil && v.Status != batch.StatusRunning {
		v.changes, err = s.reader.Changes(r.Context(), projections.ChangesQuery{Batch: id, OldestFirst: true, Paging: query.Paging})
	}
	v.changes.Freshness = fresh
	return v, err
}

func (s *server) importPage(w http.ResponseWriter, r *http.Request) error {
	v, err := s.readBatch(r, batch.Import)
	if err != nil {
		return err
	}
	return render(w, r, http.StatusOK, importPage(v))
}

// tallyWords leaves out what did not happen.
func tallyWords(env ui.Env, tally batch.Tally) string {
	var parts []string
	for _, part := range []struct {
		name  string
		count int
	}{
		{"registered", tally.Registered},
		{"moved", tally.Moved},
		{"corrected", tally.Corrected},
		{"updated", tally.Updated},
		{"unchanged", tally.Unchanged},
		{"refused", tally.Refused},
	} {
		if part.count > 0 {
			parts = append(parts, env.Text("batch.tally."+part.name, "Count", env.Number(part.count)))
		}
	}
	return join(" · ", parts...)
}
