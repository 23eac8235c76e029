package importer

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"

	"domicile/domain"
	"domicile/internal/search"
	"domicile/internal/sheet"
)

// File is a table whose columns are mapped to fields.
type File struct {
	table   sheet.Table
	columns map[field]int
}

// Read needs no register. If the file as a whole is at fault, the error is a [domain.Refusal].
func Read(r io.Reader) (*File, error) {
	table, err := sheet.Read(r, sheet.Options{IsHeading: isHeading})
	if unreadable, ok := errors.AsType[*sheet.Error](err); ok {
		return nil, domain.Refusal{{Code: "import." + string(unreadable.Cause), Hint: strconv.Itoa(unreadable.Row)}}
	} else if err != nil {
		return nil, err
	}

	file := &File{table: table, columns: map[field]int{}}
	refusal := file.mapColumns()
	file.settleNames()
	switch {
	case !file.has(givenName) && !file.has(familyName) && !file.has(wholeName):
		refusal = append(refusal, domain.Problem{Code: codeNoNameColumn, Hint: strconv.Itoa(table.Header.Number)})
	case len(table.Rows) == 0:
		refusal = append(refusal, domain.Problem{Code: codeNoRows})
	}
	if len(refusal) > 0 {
		return nil, refusal
	}
	return file, nil
}

// mapColumns refuses two columns for one field, since either choice could be the wrong one.
func (f *File) mapColumns() (refusal domain.Refusal) {
	var previous field
	for column, heading := range f.table.Header.Cells {
		meant, ok := fieldOf(heading, previous)
		previous = meant
		switch {
		case ok && f.has(meant):
			refusal = append(refusal, domain.Problem{Code: codeDuplicateColumn, Value: heading, Hint: f.heading(meant)})
		case ok:
			f.columns[meant] = column
		}
	}
	return refusal
}

// settleNames leaves either a whole name or its parts. A bare "Name" beside one part is the other.
func (f *File) settleNames() {
	column, ok := f.columns[wholeName]
	if !ok {
		return
	}
	bare := search.Fold(f.heading(wholeName)) == "name"
	switch given, family := f.has(givenName), f.has(familyName); {
	case given && family:
	case given && bare:
		f.columns[familyName] = column
	case family && bare:
		f.columns[givenName] = column
	default:
		delete(f.columns, givenName)
		delete(f.columns, familyName)
		return
	}
	delete(f.columns, wholeName)
}

// Ignored lists the columns that are never stored. One without a heading goes by its letter, if it holds anything.
func (f *File) Ignored() []string {
	mapped := slices.Collect(maps.Values(f.columns))
	var ignored []string
	for column, heading := range f.table.Header.Cells {
		filled := func(r sheet.Row) bool { return r.Cell(column) != "" }
		if !slices.Contains(mapped, column) && (heading != "" || slices.ContainsFunc(f.table.Rows, filled)) {
			ignored = append(ignored, cmp.Or(heading, sheet.ColumnName(column)))
		}
	}
	return ignored
}

func (f *File) has(wanted field) bool {
	_, ok := f.columns[wanted]
	return ok
}

func (f *File) cell(r sheet.Row, wanted field) string {
	if column, ok := f.columns[wanted]; ok {
		return r.Cell(column)
	}
	return ""
}

// heading names a field as the file does, if it can.
func (f *File) heading(of field) string {
	if (of == givenName || of == familyName) && f.has(wholeName) {
		of = wholeName
	}
	return cmp.Or(f.cell(f.table.Header, of), string(of))
}
