package web

import (
	"encoding/json"
	"io"
	"net/http"
	"time"

	"domicile/domain"
	"domicile/internal/importer"
	"domicile/internal/sheet"
	"domicile/web/internal/deadline"
	"domicile/web/ui"
)

const (
	uploadPath = "/imports/new"
	// maxUpload leaves room for the form around the largest file.
	maxUpload  = sheet.MaxBytes + maxBody
	uploadTime = 15 * time.Minute
)

var fileTooLarge = domain.Problem{Code: "import.too_large"}

func (s *server) uploadPage(w http.ResponseWriter, r *http.Request) error {
	return render(w, r, http.StatusOK, uploadPage(&ui.Form{}))
}

// upload reads the file into memory, so that it never lies on the disk in the clear.
func (s *server) upload(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength > maxUpload {
		return refuseUpload(w, r, http.StatusRequestEntityTooLarge, fileTooLarge)
	}
	ctx, cancel := deadline.Lift(w, r)
	defer cancel()
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(uploadTime)) // as in Lift

	name, data, err := uploadedFile(r)
	switch {
	case len(data) > sheet.MaxBytes:
		return refuseUpload(w, r, http.StatusRequestEntityTooLarge, fileTooLarge)
	case err != nil || name == "":
		return refuseUpload(w, r, http.StatusUnprocessableEntity, domain.Problem{Code: "import.no_file"})
	}
	answers, err := json.Marshal(said{Layout: importer.Layout{Name: name}})
	if err != nil {
		return err
	}
	var d draft
	if d.ticket, err = s.uploads.Put(ctx, ui.In(ctx).User.Account, data, answers); err != nil {
		return err
	}
	return redirect(w, r, d.url("columns"))
}

func uploadedFile(r *http.Request) (name string, data []byte, _ error) {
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
	data, err = io.ReadAll(io.LimitReader(part, sheet.MaxBytes+1))
	return part.FileName(), data, err
}

func refuseUpload(w http.ResponseWriter, r *http.Request, status int, problems ...domain.Problem) error {
	return render(w, r, status, uploadPage(&ui.Form{Notes: notesOf(ui.In(r.Context()), "file", problems)}))
}

func notesOf(env ui.Env, field string, problems []domain.Problem) (notes []ui.Note) {
	for _, p := range problems {
		notes = append(notes, ui.Note{Field: field, Text: env.Problem(p)})
	}
	return notes
}
