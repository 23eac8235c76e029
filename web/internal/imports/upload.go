package imports

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"domicile/domain"
	"domicile/internal/importer"
	"domicile/internal/platform/admission"
	"domicile/internal/platform/sheet"
	"domicile/web/internal/deadline"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// MaxUpload leaves room for the form around the largest file.
const MaxUpload = sheet.MaxBytes + page.MaxBody

var fileTooLarge = domain.Problem{Code: "import.too_large"}

func (s server) uploadPage(w http.ResponseWriter, r *http.Request) error {
	return page.Render(w, r, http.StatusOK, uploadPage(&ui.Form{}))
}

// upload takes a place only once the file has arrived.
func (s server) upload(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength > MaxUpload {
		return refuseUpload(w, r, http.StatusRequestEntityTooLarge, fileTooLarge)
	}
	var name string
	spool, err := deadline.Receive(r.Context(), func() (file io.Reader, err error) {
		name, file, err = uploadedFile(r)
		return file, err
	}, sheet.MaxBytes)
	switch {
	case errors.Is(err, deadline.ErrTooLarge):
		return refuseUpload(w, r, http.StatusRequestEntityTooLarge, fileTooLarge)
	case errors.Is(err, deadline.ErrCutShort):
		return refuseUpload(w, r, http.StatusUnprocessableEntity, domain.Problem{Code: "import.no_file"})
	case err != nil:
		return err
	}
	defer func() { _ = spool.Close() }() // it was only read
	return s.Long(func(w http.ResponseWriter, r *http.Request) error { return s.shelve(w, r, name, spool) })(w, r)
}

func (s server) shelve(w http.ResponseWriter, r *http.Request, name string, spool *admission.Spool) error {
	s.forgetSurvey(r)
	data := make([]byte, spool.Size())
	if _, err := io.ReadFull(spool.Reader(), data); err != nil {
		return err
	}
	answers, err := json.Marshal(said{Layout: importer.Layout{Name: name}})
	if err != nil {
		return err
	}
	var d draft
	if d.ticket, err = s.Uploads.Put(r.Context(), ui.In(r.Context()).User.Account, data, answers); err != nil {
		return err
	}
	return page.Redirect(w, r, d.url("columns"))
}

func uploadedFile(r *http.Request) (name string, _ io.Reader, _ error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return "", nil, err
	}
	part, err := parts.NextPart()
	if err == nil && part.FormName() == ui.Opener {
		part, err = parts.NextPart()
	}
	if err != nil {
		return "", nil, err
	}
	if part.FileName() == "" {
		return "", nil, http.ErrMissingFile
	}
	return part.FileName(), part, nil
}

func refuseUpload(w http.ResponseWriter, r *http.Request, status int, problems ...domain.Problem) error {
	return page.Render(w, r, status, uploadPage(&ui.Form{Notes: notesOf(ui.In(r.Context()), "file", problems)}))
}

func notesOf(env ui.Env, field string, problems []domain.Problem) (notes []ui.Note) {
	for _, p := range problems {
		notes = append(notes, ui.Note{Field: field, Text: env.Problem(p)})
	}
	return notes
}
