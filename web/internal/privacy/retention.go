package privacy

import (
	"net/http"

	"github.com/google/uuid"

	"domicile/domain/batch"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

type retentionView struct {
	*lists.Filters
	projections.RetentionList
	held   bool
	erased *projections.Batch // the erasure that the user has just run
}

func (s server) retention(w http.ResponseWriter, r *http.Request, f *lists.Filters, query projections.RetentionQuery) (err error) {
	v := retentionView{Filters: f, held: query.Held}
	if v.RetentionList, err = s.Reader.Retention(r.Context(), query); err != nil {
		return err
	}
	if id, notID := uuid.Parse(f.Get("erased")); notID == nil {
		b, _, err := s.Reader.Batch(r.Context(), id, projections.BatchesQuery{Kinds: []batch.Kind{batch.Erasure}})
		if err != nil {
			return err
		}
		if b.By == f.Env.User.Account {
			v.erased = &b
		}
	}
	return page.Render(w, r, f.Status(), retentionPage(v))
}

func (v retentionView) periodWords() string {
	if v.Period == 0 {
		return v.Env.Text("retention.no_period")
	}
	return v.Env.Count("retention.period", int(v.Period)) + " " + v.Env.Text("retention.kept_from", "Day", v.Env.Date(v.Period.KeptFrom(v.Env.Today)))
}

func (v retentionView) showOptions() []ui.Option {
	return []ui.Option{{Value: "due", Label: v.Env.Text("retention.due")}, {Value: "held", Label: v.Env.Text("retention.held")}}
}
