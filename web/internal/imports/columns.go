package imports

import (
	"errors"
	"net/http"
	"strconv"

	"domicile/domain"
	"domicile/internal/importer"
	"domicile/internal/platform/sheet"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// encodings are those in which spreadsheets save CSV, the most usual first. The command line takes any.
var encodings = []string{"windows-1252", "windows-1250", "windows-1251", "windows-1254", "macintosh"}

// columns is the step that settles how a file is read.
type columns struct {
	*ui.Form
	*draft
	env        ui.Env
	file       *importer.File // nil while the encoding or the sheet is open
	sheets     []string
	remembered bool
}

func (s server) columnsPage(w http.ResponseWriter, r *http.Request, d *draft) error {
	v := columns{Form: &ui.Form{}, draft: d, env: ui.In(r.Context())}
	file, err := d.open()
	if unreadable, ok := errors.AsType[*importer.UnreadableError](err); ok {
		return s.unreadableUpload(w, r, v, unreadable)
	} else if err != nil {
		return err
	}
	if d.Fields == nil {
		last, err := s.Reader.LastMapping(r.Context(), file.Headers())
		if err != nil {
			return err
		}
		file.Map(fieldsOf(last))
		v.remembered = last != nil
	}
	return v.show(w, r, http.StatusOK, file)
}

// unreadableUpload keeps the file only if another encoding or sheet could help.
func (s server) unreadableUpload(w http.ResponseWriter, r *http.Request, v columns, e *importer.UnreadableError) error {
	refusal, _ := errors.AsType[domain.Refusal](e)
	if e.Cause == sheet.Encoding || len(e.Sheets) > 0 {
		v.Notes, v.sheets = notesOf(v.env, "", refusal), e.Sheets
		return page.Render(w, r, http.StatusOK, columnsPage(v))
	}
	if err := s.Uploads.Discard(r.Context(), v.ticket); err != nil {
		return err
	}
	return refuseUpload(w, r, http.StatusUnprocessableEntity, refusal...)
}

func (v columns) show(w http.ResponseWriter, r *http.Request, status int, file *importer.File) error {
	v.file, v.sheets = file, file.Sheets
	return page.Render(w, r, status, columnsPage(v))
}

// readAgain forgets the rest, since another sheet has other columns and rows.
func (s server) readAgain(w http.ResponseWriter, r *http.Request, d *draft) error {
	values := r.PostForm
	d.said = said{Layout: importer.Layout{Name: d.Layout.Name, Sheet: values.Get("sheet"), Encoding: values.Get("encoding")}}
	if err := s.keep(r, d); err != nil {
		return err
	}
	return page.Redirect(w, r, d.url("columns"))
}

func (s server) confirmColumns(w http.ResponseWriter, r *http.Request, d *draft) error {
	values := r.PostForm
	d.Fields = fieldsOf(values["field"])
	file, err := d.open()
	if err != nil || len(file.Mapping()) != len(d.Fields) { // another tab has chosen another sheet
		return errUnmapped
	}
	v := columns{Form: &ui.Form{}, draft: d, env: ui.In(r.Context())}
	if form.OnlyRedraws(values) {
		return v.show(w, r, http.StatusOK, file)
	}
	if refusal := file.Check(); len(refusal) > 0 {
		v.Notes = notesOf(v.env, "", refusal)
		return v.show(w, r, http.StatusUnprocessableEntity, file)
	}
	if err := s.keep(r, d); err != nil {
		return err
	}
	return page.Redirect(w, r, d.url("preview"))
}

func fieldsOf(names []string) (fields []importer.Field) {
	for _, name := range names {
		fields = append(fields, importer.Field(name))
	}
	return fields
}

func columnID(column int) string { return "column-" + strconv.Itoa(column) }

func shorten(text string) string { return page.Shorten(text) }

// fieldWords calls a fact what every page calls it.
func fieldWords(env ui.Env, field importer.Field) string {
	for _, fact := range env.Facts() {
		if importer.Field(fact.Name) == field {
			return env.Label(fact)
		}
	}
	return env.Text("import.field." + string(field))
}
