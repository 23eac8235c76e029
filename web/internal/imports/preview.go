package imports

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"domicile/domain"
	"domicile/internal/importer"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// preview is the step that shows what an import would do.
type preview struct {
	*lists.Filters
	*draft
	*importer.Plan
	file    *importer.File
	options importer.Options
	survey  *rowSurvey
}

func (s server) openPreview(r *http.Request, d *draft) (v preview, err error) {
	env := ui.In(r.Context())
	v = preview{Filters: &lists.Filters{Form: &ui.Form{Values: d.Answers.fields()}, Env: env}, draft: d}
	v.options = importer.Options{Answers: d.Answers.parse(v.Filters), Actor: env.User.Account, Key: d.ticket.Secret}
	if v.file, err = d.open(); err != nil || d.Fields == nil {
		return v, errUnmapped
	}
	return v, nil
}

func (s server) previewPage(w http.ResponseWriter, r *http.Request, d *draft) error {
	v, err := s.openPreview(r, d)
	if err != nil {
		return err
	}
	return s.showPreview(w, r, http.StatusOK, v)
}

func (s server) showPreview(w http.ResponseWriter, r *http.Request, status int, v preview) (err error) {
	v.survey = newRowSurvey(v.Env, v.shown())
	if v.Plan, err = s.Importer.Walk(r.Context(), v.file, importer.Options{Answers: v.options.Answers}, v.survey.add); err != nil {
		return err
	}
	return page.Render(w, r, status, previewPage(v))
}

// submitPreview imports only with the answers that the preview on screen was made with.
func (s server) submitPreview(w http.ResponseWriter, r *http.Request, d *draft) error {
	form := r.PostForm
	d.Answers.take(form)
	if err := s.keep(r, d); err != nil {
		return err
	}
	v, err := s.openPreview(r, d)
	if err != nil {
		return err
	}
	if form.Get("seen") == d.mark() { // other answers refuse other rows, which the tick did not mean
		v.Set("skip_invalid", form.Get("skip_invalid"))
	}
	position, err := strconv.ParseInt(form.Get("position"), 10, 64)
	switch {
	case !v.Valid():
		return s.showPreview(w, r, http.StatusUnprocessableEntity, v)
	case !form.Has("import"):
		return s.showPreview(w, r, http.StatusOK, v)
	case err != nil || form.Get("seen") != d.mark():
		v.Notes = []ui.Note{{Text: v.Env.Text("import.preview.look_again"), Warning: true}}
		return s.showPreview(w, r, http.StatusOK, v)
	}
	v.options.Previewed, v.options.SkipInvalid = &position, form.Get("skip_invalid") != ""
	return s.startImport(w, r, v)
}

func (s server) startImport(w http.ResponseWriter, r *http.Request, v preview) error {
	result, err := s.Importer.Start(r.Context(), v.file, v.options)
	switch {
	case err != nil && !result.Begun():
		return err
	case result.Stopped:
		v.Fail(domain.Problem{Field: "skip_invalid", Code: "import.has_errors"})
		return s.showPreview(w, r, http.StatusUnprocessableEntity, v)
	case !result.Begun(): // somebody else has made the same changes
		return s.showPreview(w, r, http.StatusOK, v)
	}
	// The import has what it needs. A file that stays is swept when it expires.
	if err := s.Uploads.Discard(r.Context(), v.ticket); err != nil {
		s.LogFailure(r, err)
	}
	return page.Redirect(w, r, page.ImportURL(result.Batch))
}

// refusedRows has the reasons in front, where a row with too many cells cannot shift them. Mended, it imports as it is.
func (s server) refusedRows(w http.ResponseWriter, r *http.Request, d *draft) error {
	v, err := s.openPreview(r, d)
	if err != nil {
		return err
	}
	header := slices.Concat([]string{v.Env.Text("import.row"), v.Env.Text("import.reasons")}, v.file.Header.Cells)
	return lists.SpoolCSV(w, v.Env, "refused-rows", func(write func([]string) error) error {
		if err := write(header); err != nil {
			return err
		}
		_, err := s.Importer.Walk(r.Context(), v.file, v.options, func(row *importer.Row) error {
			if row.Outcome != importer.Refused {
				return nil
			}
			var reasons []string
			for _, p := range v.file.ProblemsOf(row) {
				reasons = append(reasons, problemWords(v.Env, p))
			}
			cells := slices.Concat([]string{strconv.Itoa(row.Number), page.Join(" ", reasons...)}, v.file.Cells(row))
			return write(append(cells, make([]string, max(len(header)-len(cells), 0))...))
		})
		return err
	})
}

func problemWords(env ui.Env, p importer.Problem) string {
	if p.Field != "" {
		p.Value = shorten(p.Value)
	}
	return page.Join(": ", shorten(p.Column), env.Problem(p.Problem))
}

func (v preview) shown() string { return cmp.Or(v.Env.URL.Query().Get("show"), "changes") }
