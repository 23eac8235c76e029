package lists

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"strconv"

	"domicile/internal/exporter"
	"domicile/internal/platform/admission"
	"domicile/internal/platform/sheet"
	"domicile/web/internal/download"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// Export serves a list's file, at "export" below its page. choose reads the same filters as that page.
func Export(g page.Gate, path string, choose func(f *Filters) exporter.List) {
	g.Get(path+"/export", func(w http.ResponseWriter, r *http.Request) error {
		f, err := Read(r, g.Reader)
		if err != nil {
			return err
		}
		list := choose(f)
		options := exporter.Options{
			Format:    cmp.Or(OneOf(f, "format", exporter.XLSX, exporter.CSV), exporter.XLSX),
			Separator: exporter.Separator(f.Env.Separator()), Actor: f.Env.User.Account,
		}
		if !f.Valid() {
			return page.StatusError(http.StatusBadRequest)
		}
		return download.Serve(w, r, g.Admission, g.Exporter, list, options)
	})
}

// ExportURL keeps the page's filters and sort, and leaves out its paging.
func ExportURL(env ui.Env, format exporter.Format) string {
	env.URL = env.URL.JoinPath("export")
	return env.Here("format", string(format), "after", "", "before", "", "saved", "")
}

// SendCSV is for a small file that is no list of the register.
func SendCSV(w http.ResponseWriter, env ui.Env, name string, rows [][]string) error {
	var file bytes.Buffer
	if err := sheet.WriteCSV(&file, env.Separator(), rows); err != nil {
		return err
	}
	attachCSV(w, env, name, int64(file.Len()), &file)
	return nil
}

// SpoolCSV is [sendCSV] for a file that may be too large for the memory. It sends all of it or none.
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
