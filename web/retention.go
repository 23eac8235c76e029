package web

import (
	"net/http"

	"github.com/google/uuid"

	"domicile/domain/batch"
	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/ui"
)

type retentionView struct {
	*filters
	projections.RetentionList
	held   bool
	erased *projections.Batch // the erasure that the user has just run
}

func (f *filters) retentionQuery() projections.RetentionQuery {
	return projections.RetentionQuery{Today: f.env.Today, Held: oneOf(f, "show", "due", "held") == "held", Paging: pagingOf(f.Values)}
}

func exportRetention(f *filters) exporter.List { return exporter.Retention(f.retentionQuery()) }

func (s *server) retention(w http.ResponseWriter, r *http.Request) error {
	f, err := s.filters(r)
	if err != nil {
		return err
	}
	query := f.retentionQuery()
	v := retentionView{filters: f, held: query.Held}
	if v.RetentionList, err = s.reader.Retention(r.Context(), query); err != nil {
		return err
	}
	if id, notID := uuid.Parse(f.Get("erased")); notID == nil {
		b, _, err := s.reader.Batch(r.Context(), id, projections.BatchesQuery{Kinds: []batch.Kind{batch.Erasure}})
		if err != nil {
			return err
		}
		if b.By == f.env.User.Account {
			v.erased = &b
		}
	}
	return render(w, r, f.status(), retentionPage(v))
}

func (v retentionView) periodWords() string {
	if v.Period == 0 {
		return v.env.Text("retention.no_period")
	}
	return v.env.Count("retention.period", int(v.Period)) + " " + v.env.Text("retention.kept_from", "Day", v.env.Date(v.Period.KeptFrom(v.env.Today)))
}

func (v retentionView) showOptions() []ui.Option {
	return []ui.Option{{Value: "due", Label: v.env.Text("retention.due")}, {Value: "held", Label: v.env.Text("retention.held")}}
}
