package imports

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/go-chi/chi/v5"

	"domicile/domain/custom"
	"domicile/internal/importer"
	"domicile/internal/upload"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// errUnmapped sends the user back to the columns.
var errUnmapped = errors.New("the columns are not confirmed")

// draft is an uploaded file on its way to an import.
type draft struct {
	said
	ticket upload.Ticket
	load   func() ([]byte, error) // the file, which a further page of the preview does without
	own    custom.Fields
}

// said is what the user has said about a file so far. It is kept with the file.
type said struct {
	Layout  importer.Layout
	Fields  []importer.Field // nil until the columns are confirmed
	Answers typedAnswers
}

// typedAnswers keep a date as it was typed, so that a wrong one can be shown again.
type typedAnswers struct {
	Changes, On, Country, DateOrder, ConfirmNew string
	Choices                                     map[int]importer.Choice

	TakeFormer string
	Reading    readingAnswers
}

func ticketOf(r *http.Request) upload.Ticket {
	return upload.Ticket{Account: ui.In(r.Context()).User.Account, Secret: chi.URLParam(r, "secret")}
}

// drafting gives a handler its draft. Every step may read the whole file, and so is long work.
func (s server) drafting(h func(http.ResponseWriter, *http.Request, *draft) error) page.Handler {
	return s.Long(func(w http.ResponseWriter, r *http.Request) (err error) {
		d := &draft{ticket: ticketOf(r), own: ui.In(r.Context()).Fields()}
		d.load = func() ([]byte, error) {
			s.forgetSurvey(r)
			return s.Uploads.File(r.Context(), d.ticket)
		}
		answers, err := s.Uploads.Answers(r.Context(), d.ticket)
		if err != nil {
			return err
		}
		if err := json.Unmarshal(answers, &d.said); err != nil {
			return fmt.Errorf("read an upload's answers: %w", err)
		}
		if err = h(w, r, d); errors.Is(err, errUnmapped) {
			return page.Redirect(w, r, d.url("columns"))
		}
		return err
	})
}

func (s server) keep(r *http.Request, d *draft) error {
	answers, err := json.Marshal(d.said)
	if err != nil {
		return err
	}
	return s.Uploads.Answer(r.Context(), d.ticket, answers)
}

func (d *draft) url(step string) string { return page.UploadPath + "/" + d.ticket.Secret + "/" + step }

func (d *draft) open() (*importer.File, error) {
	data, err := d.load()
	if err != nil {
		return nil, err
	}
	file, err := importer.Open(bytes.NewReader(data), d.Layout)
	if err == nil {
		file.Know(d.own)
		file.Map(offered(file, d.Fields))
	}
	return file, err
}

// offered ignores a column whose field the file cannot have, such as one that the office has retired.
func offered(file *importer.File, fields []importer.Field) []importer.Field {
	fields = slices.Clone(fields)
	for i, field := range fields {
		if !slices.Contains(file.Fields(), field) {
			fields[i] = ""
		}
	}
	return fields
}

func (s server) discardUpload(w http.ResponseWriter, r *http.Request) error {
	s.forgetSurvey(r)
	if err := s.Uploads.Discard(r.Context(), ticketOf(r)); err != nil {
		return err
	}
	return page.Redirect(w, r, "/imports")
}
