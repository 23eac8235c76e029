package exporter_test

import (
	"path/filepath"
	"testing"

	"domicile/internal/exporter"
	"domicile/internal/listing"
	"domicile/internal/platform/errclass"
	"domicile/internal/testing/apptest"
)

func TestAnExportWithoutATemporaryFolderDoesNotBlameTheDatabase(t *testing.T) {
	a := apptest.Open(t)
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))

	_, err := exporter.New(a.Reader, a.Commands, a.Office).Export(t.Context(),
		listing.Imports.Table(a.Ask("")), exporter.Options{Format: exporter.CSV})

	if got := errclass.Of(err); got != errclass.FileFailed {
		t.Errorf("%v is %s", err, got.Code)
	}
}
