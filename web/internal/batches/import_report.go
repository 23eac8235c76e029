package batches

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/google/uuid"

	"domicile/internal/importer"
	"domicile/internal/upload"
	"domicile/web/internal/lists"
	"domicile/web/ui"
)

// reportView is a page of one of the lists that an import has left for its user.
type reportView struct {
	*importer.Report
	lists   []reportList
	shown   reportList
	page    int
	remarks []importer.Remark
	missing []importer.Someone
}

// reportList has the text "import.show.<name>".
type reportList struct {
	name    string
	count   int
	remarks *importer.Remarks // nil for the missing
}

// openReport returns nil if there is no report for this user, or no longer.
func (s server) openReport(r *http.Request, batch uuid.UUID) (*importer.Report, error) {
	packed, err := s.Uploads.File(r.Context(), s.ReportTicket(r, batch))
	if errors.Is(err, upload.ErrGone) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return importer.ReadReport(packed)
}

func (s server) readReport(r *http.Request, batch uuid.UUID) (*reportView, error) {
	report, err := s.openReport(r, batch)
	if report == nil {
		return nil, err
	}
	v, query := &reportView{Report: report}, r.URL.Query()
	for _, list := range []reportList{
		{"refused", report.Refused.Count, &report.Refused}, {"warnings", report.Warned.Count, &report.Warned}, {"missing", len(report.Missing), nil},
	} {
		if list.count == 0 {
			continue
		}
		if v.lists = append(v.lists, list); len(v.lists) == 1 || list.name == query.Get("show") {
			v.shown = list
		}
	}
	v.page, _ = strconv.Atoi(query.Get("page"))
	if v.page = max(min(v.page, v.lastPage()), 0); v.shown.remarks != nil {
		v.remarks, err = v.shown.remarks.Page(v.page)
		return v, err
	}
	first := v.page * importer.RemarksPerPage
	v.missing, err = s.Importer.Present(r.Context(), report.Missing[first:min(first+importer.RemarksPerPage, len(report.Missing))])
	return v, err
}

func (v *reportView) lastPage() int { return (v.shown.count - 1) / importer.RemarksPerPage }

func (s server) refusedRows(w http.ResponseWriter, r *http.Request, batch uuid.UUID) error {
	report, err := s.openReport(r, batch)
	if err != nil {
		return err
	} else if report == nil {
		return upload.ErrGone
	}
	return lists.SendRefused(w, ui.In(r.Context()), report.Header, report.Header, func(write func(importer.Remark) error) error {
		for n := range report.Refused.Pages {
			remarks, err := report.Refused.Page(n)
			for i := 0; i < len(remarks) && err == nil; i++ {
				err = write(remarks[i])
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
