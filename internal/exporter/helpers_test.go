package exporter_test

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"domicile/internal/exporter"
	"domicile/internal/listing"
	"domicile/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// register has only invented people.
type register struct {
	*apptest.App
	*exporter.Exporter
	t *testing.T
}

func open(t *testing.T, options ...apptest.Option) register {
	t.Parallel()
	a := apptest.Open(t, options...)
	return register{a, exporter.New(a.Reader, a.Commands, a.Office), t}
}

func (r register) everyone() listing.Table { return listing.People.Table(r.Ask("status=all")) }

// crowd puts rows straight into the list, which is quicker than registering as many.
func (r register) crowd(people int) {
	r.Exec(`
		INSERT INTO employees
		SELECT gen_random_uuid(), '0001-01-01', '9999-12-31', 'N' || n, '', 'Zed', 'Zed', '', '', '', NULL, NULL, false, ''
		FROM generate_series(1, $1::int) AS n`, people)
}

// table is a file's rows, with the header.
type table [][]string

func (r register) table(list listing.Table, format exporter.Format) (rows table) {
	r.t.Helper()
	file, err := r.Export(r.t.Context(), list, exporter.Options{Format: format})
	apptest.Must(r.t, err)
	defer file.Close()
	data, err := io.ReadAll(file)
	apptest.Must(r.t, err)
	if format == exporter.CSV {
		rows, err = csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff")))).ReadAll()
	} else {
		var book *excelize.File
		book, err = excelize.OpenReader(bytes.NewReader(data))
		apptest.Must(r.t, err)
		rows, err = book.GetRows(book.GetSheetName(0))
	}
	apptest.Must(r.t, err)
	if file.Rows != len(rows)-1 || file.Size != int64(len(data)) {
		r.t.Errorf("the file claims %d rows in %d bytes, and has %d in %d", file.Rows, file.Size, len(rows)-1, len(data))
	}
	return rows
}

func (t table) column(name string) (cells []string) {
	for _, row := range t[1:] {
		cells = append(cells, row[slices.Index(t[0], name)])
	}
	return cells
}

func equal[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
