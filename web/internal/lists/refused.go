package lists

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"

	"domicile/internal/importer"
	"domicile/internal/platform/admission"
	"domicile/internal/platform/sheet"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// SendRefused sends a file's refused rows: as CSV or, if the URL says format=xlsx, as a workbook. That has text cells,
// which keep their zeros, and the mapped header, so that once mended it imports as it is.
// The reasons are in front, where a row with too many cells cannot shift them.
func SendRefused(w http.ResponseWriter, env ui.Env, header, mapped []string, rows func(write func(importer.Remark) error) error) error {
	workbook := env.URL.Query().Get("format") == "xlsx"
	if workbook {
		header = mapped
	}
	header = slices.Concat([]string{env.Text("import.row"), env.Text("import.reasons")}, header)
	lines := func(write func([]string) error) error {
		return rows(func(r importer.Remark) error {
			var reasons []string
			for _, p := range r.Problems {
				reasons = append(reasons, page.RowProblemWords(env, p))
			}
			cells := slices.Concat([]string{strconv.Itoa(r.Row), page.Join(" ", reasons...)}, r.Cells)
			return write(append(cells, make([]string, max(len(header)-len(cells), 0))...))
		})
	}
	if workbook {
		return spoolWorkbook(w, env, "refused-rows", header, lines)
	}
	return SpoolCSV(w, env, "refused-rows", func(write func([]string) error) error {
		if err := write(header); err != nil {
			return err
		}
		return lines(write)
	})
}

// spoolWorkbook is [SpoolCSV] for a workbook of text cells.
func spoolWorkbook(w http.ResponseWriter, env ui.Env, name string, header []string, rows func(write func([]string) error) error) error {
	spool, err := admission.NewSpool()
	if err != nil {
		return err
	}
	defer func() { _ = spool.Close() }() // it has been read, or is of no use
	headings := make([]sheet.Heading, len(header))
	for i, heading := range header {
		headings[i] = sheet.Heading{Name: heading, Width: 16}
	}
	book, err := sheet.NewXLSXWriter(spool, name, headings)
	if err != nil {
		return err
	}
	err = rows(func(cells []string) error {
		values := make([]sheet.Value, len(cells))
		for i, cell := range cells {
			values[i] = sheet.TextValue(cell)
		}
		return book.Write(values)
	})
	if err == nil {
		err = book.Finish()
	}
	if err := errors.Join(err, book.Close()); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+"-"+env.Today.String()+`.xlsx"`)
	w.Header().Set("Content-Length", strconv.FormatInt(spool.Size(), 10))
	_, _ = io.Copy(w, spool.Reader()) // a client that has gone needs no answer
	return nil
}
