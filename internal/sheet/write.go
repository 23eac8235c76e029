package sheet

import (
	"encoding/csv"
	"io"
	"strings"
)

// WriteCSV writes a file that a spreadsheet opens as UTF-8, and in which it finds no formula.
func WriteCSV(w io.Writer, separator rune, rows [][]string) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.Comma, out.UseCRLF = separator, true
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = inert(cell)
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// inert puts an apostrophe before what could be a formula, also if there is one already, so that it can be taken off again.
func inert(cell string) string {
	if strings.IndexAny(strings.TrimLeft(cell, "'"), "=+-@\t\r") == 0 {
		return "'" + cell
	}
	return cell
}
