package apptest

import (
	"strings"

	"domicile/internal/importer"
)

// Import imports a CSV file that must be accepted.
func (a *App) Import(csv string, answers importer.Answers) importer.Result {
	a.t.Helper()
	file, err := importer.Read(strings.NewReader(csv), importer.Layout{Name: "staff.csv"})
	Must(a.t, err)
	result, err := a.Importer.Run(a.t.Context(), file, importer.Options{Answers: answers})
	Must(a.t, err)
	if result.Stopped {
		a.t.Fatalf("the file has errors: %+v", result.Problems)
	}
	return result
}
