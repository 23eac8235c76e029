package lists

import (
	"bytes"
	"io"
	"net/http"
	"strconv"

	"domicile/internal/auth"
	"domicile/internal/exporter"
	"domicile/internal/platform/admission"
	"domicile/internal/platform/sheet"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// ExportURL keeps the page's filters and sort, and leaves out its paging.
func ExportURL(env ui.Env, format exporter.Format) string {
	env.URL = env.URL.JoinPath("export")
	return env.Here("format", string(format), "after", "", "before", "", "saved", "")
}

// WholeExportURL is for a workbook with all of a list's columns, whichever the user has chosen.
func WholeExportURL(env ui.Env) string { return ExportURL(env, exporter.XLSX) + "&columns=all" }

// Exporting refuses an account without the right to export before any work is done for it.
func Exporting(h page.Handler) page.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if !ui.In(r.Context()).User.MayExport() {
			return auth.ErrNoExport
		}
		return h(w, r)
	}
}

// SendCSV is for a small file that is no list of the register. It needs the right to export all the same.
func SendCSV(w http.ResponseWriter, env ui.Env, name string, rows [][]string) error {
	if !env.User.MayExport() {
		return auth.ErrNoExport
	}
	var file bytes.Buffer
	if err := sheet.WriteCSV(&file, env.Separator(), rows); err != nil {
		return err
	}
	attachCSV(w, env, name, int64(file.Len()), &file)
	return nil
}

// SpoolCSV gives back rows of the user's own upload, which may be too many for the memory. It sends all of them or none.
func SpoolCSV(w http.ResponseWriter, env ui.Env, name string, rows func(write func([]string) error) error) error {
	spool, err := admission.NewSpool()
	if err != nil {
		return err
	}
	defer func() { _ = spool.Close() }() // it has been read, or is of no use
	if err := sheet.StreamCSV(spool, env.Separator(), rows); err != nil {
		return err
	}
	attachCSV(w, env, name, spool.Size(), spool.Reader())
	return nil
}

func attachCSV(w http.ResponseWriter, env ui.Env, name string, size int64, file io.Reader) {
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+"-"+env.Today.String()+`.csv"`)
	w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
	_, _ = io.Copy(w, file) // a client that has gone needs no answer
}
