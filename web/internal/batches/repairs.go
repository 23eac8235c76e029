package batches

import (
	"net/http"

	"domicile/domain/batch"
	"domicile/internal/repair"
	"domicile/projections"
	"domicile/web/internal/history"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

func (s server) repairs(w http.ResponseWriter, r *http.Request, _ *lists.Filters, query projections.BatchesQuery) error {
	list, err := s.Reader.Batches(r.Context(), query)
	if err != nil {
		return err
	}
	return page.Render(w, r, http.StatusOK, repairsPage(list))
}

func (s server) repairPage(w http.ResponseWriter, r *http.Request) error {
	v, err := s.readBatch(r, repair.Kinds...)
	if err != nil {
		return err
	}
	var undone projections.Batch
	if v.Kind == batch.Undo {
		if undone, _, err = s.Reader.Batch(r.Context(), v.Undoes, batchesQuery(ui.In(r.Context()))); err != nil {
			return err
		}
	}
	return page.Render(w, r, http.StatusOK, repairPage(v, undone))
}

// batchWords names a batch, and says when it began.
func batchWords(env ui.Env, b projections.Batch) string {
	if b.Kind == batch.Import {
		return fileWords(env, b) + " · " + env.Time(b.At)
	} else if !repair.Undoable(b.Kind) {
		return env.Time(b.At)
	}
	return env.Text("repair."+string(b.Kind)+".name") + " · " + env.Time(b.At)
}

// resultWords is [history.TallyWords] in the terms of the batch's kind.
func resultWords(env ui.Env, kind batch.Kind, tally batch.Tally) string {
	if kind == batch.Import || !repair.Undoable(kind) {
		return history.TallyWords(env, tally)
	}
	words := env.Count("repair."+string(kind)+".count", tally.Changed())
	if tally.Unchanged > 0 {
		words += " · " + env.Text("batch.tally.unchanged", "Count", env.Number(tally.Unchanged))
	}
	if tally.Refused > 0 {
		words += " · " + env.Text("repair.left_alone_count", "Count", env.Number(tally.Refused))
	}
	return words
}

// undoneKey picks the text that says how much of a batch was undone, if any was.
func undoneKey(b projections.Batch) string {
	switch {
	case b.Undone.People == 0:
		return ""
	case b.Undone.Whole(b.Tally):
		return "batch.undone"
	default:
		return "batch.partly_undone"
	}
}
