package web

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"domicile/domain/batch"
	"domicile/internal/platform/dates"
	"domicile/internal/repair"
	"domicile/projections"
	"domicile/web/ui"
)

func (s *server) readUndo(r *http.Request, v *repairView) error {
	id, err := routeID(r)
	if err != nil {
		return err
	}
	b, _, err := s.reader.Batch(r.Context(), id, batchesQuery(v.env))
	v.request, v.subject, v.trail = repair.Undo{Batch: id}, batchWords(v.env, b), []ui.Link{repairsCrumb(v.env)}
	if b.Kind == batch.Import {
		v.trail = []ui.Link{{Text: v.env.Text("imports.title"), URL: "/imports"}, {Text: fileWords(v.env, b), URL: importURL(id)}}
	} else if repair.Undoable(b.Kind) {
		v.trail = append(v.trail, ui.Link{Text: v.env.Text("repair." + string(b.Kind) + ".name"), URL: repairURL(id)})
	}
	return err
}

func readRename(_ *http.Request, v *repairView) error {
	if !v.Has("preview") && !v.Has("country") {
		v.Set("country", v.env.Country)
	}
	if dates.SaysToday(v.Get("on")) { // what the preview shows must still hold after midnight
		v.Set("on", v.env.Date(v.env.Today))
		v.env.URL, _ = url.Parse(v.env.Here("on", v.Get("on"))) // Here makes a well-formed one
	}
	asked := repair.Rename{
		Place:     repair.Place{Country: v.Get("country"), City: v.Get("city"), Street: v.Get("street"), PostalCode: v.Get("postal_code")},
		NewStreet: v.Get("new_street"), NewPostalCode: v.Get("new_postal_code"), NewCity: v.Get("new_city"), On: v.Get("on"),
	}
	old := join(", ", asked.Street, join(" ", asked.PostalCode, asked.City))
	now := join(", ", cmp.Or(asked.NewStreet, asked.Street), join(" ", cmp.Or(asked.NewPostalCode, asked.PostalCode), cmp.Or(asked.NewCity, asked.City)))
	v.request, v.subject = asked, v.env.Text("repair.rename.subject", "Old", old, "New", now)
	v.trail, v.question = []ui.Link{repairsCrumb(v.env)}, renameQuestion(v)
	return nil
}

func readCorrection(_ *http.Request, v *repairView) error {
	asked := repair.Correction{
		Fault: projections.FaultKind(v.Get("kind")), Wordings: parseIDs(v.Values["wording"]), All: v.Get("all") != "",
		Country: v.Get("in_country"), Value: v.Get("value"),
	}
	if !repair.Correctable(asked.Fault) {
		return statusError(http.StatusNotFound)
	}
	v.request, v.subject = asked, v.env.Text("repair.correction.subject."+string(asked.Fault), "Value", asked.Value)
	if strings.TrimSpace(asked.Value) == "" {
		v.subject = v.env.Text("repair.correction.subject.proposed")
	}
	v.trail = []ui.Link{{Text: v.env.Text("report.data-quality.title"), URL: "/reports/data-quality?kind=" + string(asked.Fault)}}
	if asked.All || len(asked.Wordings) > 0 { // or there is nothing to ask, and the preview says why
		v.question = correctionQuestion(v, asked)
	}
	return nil
}
