package batches

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"domicile/domain/batch"
	"domicile/internal/platform/dates"
	"domicile/internal/repair"
	"domicile/projections"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

func (s server) readUndo(r *http.Request, v *repairView) error {
	id, err := page.RouteID(r)
	if err != nil {
		return err
	}
	if may, err := s.mayUndo(r, id); err != nil || !may {
		return cmp.Or(err, error(page.StatusError(http.StatusForbidden)))
	}
	if relabels, err := s.Repairer.Relabels(r.Context(), id); err != nil {
		return err
	} else if relabels {
		v.hint = v.Env.Text("repair.relabel_undo_hint")
	}
	b, _, err := s.Reader.Batch(r.Context(), id, batchesQuery(v.Env))
	v.request, v.subject, v.trail = repair.Undo{Batch: id}, batchWords(v.Env, b), []ui.Link{repairsCrumb(v.Env)}
	if b.Kind == batch.Import {
		v.trail = []ui.Link{{Text: v.Env.Text("imports.title"), URL: "/imports"}, {Text: fileWords(v.Env, b), URL: page.ImportURL(id)}}
	} else if repair.Undoable(b.Kind) {
		v.trail = append(v.trail, ui.Link{Text: v.Env.Text("repair." + string(b.Kind) + ".name"), URL: page.RepairURL(id)})
	}
	return err
}

func readRename(_ *http.Request, v *repairView) error {
	if !v.Has("preview") && !v.Has("country") {
		v.Set("country", v.Env.Country)
	}
	if dates.SaysToday(v.Get("on")) { // what the preview shows must still hold after midnight
		v.Set("on", v.Env.Date(v.Env.Today))
		v.Env.URL, _ = url.Parse(v.Env.Here("on", v.Get("on"))) // Here makes a well-formed one
	}
	asked := repair.Rename{
		Place:     repair.Place{Country: v.Get("country"), City: v.Get("city"), Street: v.Get("street"), PostalCode: v.Get("postal_code")},
		NewStreet: v.Get("new_street"), NewPostalCode: v.Get("new_postal_code"), NewCity: v.Get("new_city"), On: v.Get("on"),
		DateOrder: v.Env.DateOrder,
	}
	old := page.Join(", ", asked.Street, page.Join(" ", asked.PostalCode, asked.City))
	now := page.Join(", ", cmp.Or(asked.NewStreet, asked.Street), page.Join(" ", cmp.Or(asked.NewPostalCode, asked.PostalCode), cmp.Or(asked.NewCity, asked.City)))
	v.request, v.subject = asked, v.Env.Text("repair.rename.subject", "Old", old, "New", now)
	v.trail, v.question = []ui.Link{repairsCrumb(v.Env)}, renameQuestion(v)
	return nil
}

func readCorrection(_ *http.Request, v *repairView) error {
	asked := repair.Correction{
		Fault: projections.FaultKind(v.Get("kind")), Wordings: parseIDs(v.Values["wording"]), All: v.Get("all") != "",
		Country: v.Get("in_country"), Value: v.Get("value"),
	}
	if !repair.Correctable(asked.Fault) {
		return page.StatusError(http.StatusNotFound)
	}
	v.request, v.subject = asked, v.Env.Text("repair.correction.subject."+string(asked.Fault), "Value", asked.Value)
	if strings.TrimSpace(asked.Value) == "" {
		v.subject = v.Env.Text("repair.correction.subject.proposed")
		if asked.Fault == projections.CitySpelling {
			v.subject = v.Env.Text("repair.correction.subject.usual")
		}
	}
	v.trail = []ui.Link{{Text: v.Env.Text("report.data-quality.title"), URL: "/reports/data-quality?kind=" + string(asked.Fault)}}
	if asked.All || len(asked.Wordings) > 0 { // or there is nothing to ask, and the preview says why
		v.question = correctionQuestion(v, asked)
	}
	return nil
}
