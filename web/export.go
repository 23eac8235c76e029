package web

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"strconv"

	"domicile/internal/platform/admission"

	"domicile/internal/exporter"
	"domicile/internal/platform/sheet"
	"domicile/web/internal/download"
	"domicile/web/ui"
)

// export serves a list's file, at "export" below its page. choose reads the same filters as that page.
func (g gate) export(page string, choose func(f *filters) exporter.List) {
	g.get(page+"/export", func(w http.ResponseWriter, r *http.Request) error {
		f, err := g.filters(r)
		if err != nil {
			return err
		}
		list := choose(f)
		options := exporter.Options{
			Format:    cmp.Or(oneOf(f, "format", exporter.XLSX, exporter.CSV), exporter.XLSX),
			Separator: exporter.Separator(f.env.Separator()), Actor: f.env.User.Account,
		}
		if !f.valid() {
			return statusError(http.StatusBadRequest)
		}
		return download.Serve(w, r, g.admission, g.exporter, list, options)
	})
}

// exportURL keeps the page's filters and sort, and leaves out its paging.
func exportURL(env ui.Env, format exporter.Format) string {
	env.URL = env.URL.JoinPath("export")
	return env.Here("format", string(format), "after", "", "before", "", "saved", "")
}

func exportPeople(f *filters) exporter.List    { return exporter.People(f.peopleQuery()) }
func exportAddresses(f *filters) exporter.List { return exporter.Addresses(f.addressesQuery()) }
func exportRequests(f *filters) exporter.List {
	return exporter.Requests(f.requestsQuery(), f.env.Today)
}
func exportAccounts(f *filters) exporter.List { return exporter.Accounts(f.accountsQuery()) }
func exportTokens(*filters) exporter.List     { return exporter.Tokens() }
func exportExports(*filters) exporter.List    { return exporter.Exports() }

// sendCSV is for a small file that is no list of the register.
func sendCSV(w http.ResponseWriter, env ui.Env, name string, rows [][]string) error {
	var file bytes.Buffer
	if err := sheet.WriteCSV(&file, env.Separator(), rows); err != nil {
		return err
	}
	attachCSV(w, env, name, int64(file.Len()), &file)
	return nil
}

// spoolCSV is [sendCSV] for a file that may be too large for the memory. It sends all of it or none.
func spoolCSV(w http.ResponseWriter, env ui.Env, name string, rows func(write func([]string) error) error) error {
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
