package main

import (
	"strings"
	"testing"

	"domicile/internal/testing/apptest"
)

func TestImportListsAThousandProblemsAndCountsTheRest(t *testing.T) {
	t.Parallel()
	file := writeFile(t, "name,hired_on\n"+strings.Repeat("Ada Quill,soon\n", 1200))

	p := start(t, "import", file, "--confirm-new", "--database-url", apptest.Open(t).URL).exits(exitFailure)

	contains(t, p.err.String(), "The file has 1200 errors and 0 warnings, of which 1000 are listed.")
	if listed := strings.Count(p.err.String(), ": error: "); listed != 1000 {
		t.Errorf("%d are listed", listed)
	}
}
