package importer

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"domicile/domain"
	"domicile/domain/batch"
	"domicile/domain/custom"
	"domicile/internal/platform/search"
	"domicile/internal/platform/sheet"
)

const maxFileName = 200

// Layout says how to read a file. All of it is optional.
type Layout struct {
	Name     string // for the list of imports
	Sheet    string
	Encoding string
	Map      []Assignment // before what the headings suggest
}

// File is a table whose columns are mapped to fields.
type File struct {
	sheet.Table
	name      string
	digest    []byte
	fields    []Field // by column
	columns   map[Field]int
	layout    Layout
	own       custom.Fields
	knows     bool          // own is settled
	facts     []domain.Fact // those that have a column, the name aside
	full      bool          // most rows have several values
	guessed   []int         // the columns that were understood only by their words, until a user confirms the mapping
	confirmed bool
	unknown   []string // assigned columns that the file does not have
}

// UnreadableError is a [domain.Refusal] of the file as a whole, with what a user needs to try again.
type UnreadableError struct {
	Cause   sheet.Cause
	Sheets  []string
	refusal domain.Refusal
}

func (e *UnreadableError) Error() string { return e.refusal.Error() }
func (e *UnreadableError) Unwrap() error { return e.refusal }

// Read needs no register. If the file or its mapping is at fault, the error is a [domain.Refusal].
func Read(r io.Reader, layout Layout) (*File, error) {
	file, err := Open(r, layout)
	if err != nil {
		return nil, err
	}
	if refusal := file.Check(); len(refusal) > 0 {
		return nil, refusal
	}
	return file, nil
}

// Open is Read for a user who has yet to confirm the mapping.
func Open(r io.Reader, layout Layout) (*File, error) {
	digest := sha256.New()
	table, err := sheet.Read(io.TeeReader(r, digest), sheet.Options{
		Sheet: layout.Sheet, Encoding: layout.Encoding, IsHeading: layout.isHeading,
		MayBeHeading: mayBeHeading,
		// A sheet of phone numbers beside the staff list is no rival.
		Fits: func(header []string) bool {
			return tellsPeopleApart(slices.DeleteFunc(layout.propose(header, nil, nil).sure(), isFurther))
		},
		MayFit: func(header []string) bool {
			return tellsPeopleApart(slices.DeleteFunc(layout.propose(header, nil, nil).fields, isFurther))
		},
	})
	if e, ok := errors.AsType[*sheet.Error](err); ok {
		return nil, &UnreadableError{e.Cause, e.Sheets, domain.Refusal{{
			Code: "import." + string(e.Cause), Hint: strconv.Itoa(e.Row), Value: e.Column + strings.Join(e.Sheets, ", "),
		}}}
	} else if err != nil {
		return nil, err
	}
	name := fmt.Sprintf("%.*s", maxFileName, visible(strings.ReplaceAll(strings.ToValidUTF8(layout.Name, ""), "\x00", "")))
	if len(table.Rows) > 1 && repeatsInOtherWords(table.Rows[0], table.Header) {
		table.Rows = table.Rows[1:]
	}
	orderByLabel(table)
	file := &File{Table: table, full: mostlyFull(table.Rows), name: name, layout: layout, digest: digest.Sum([]byte(table.Sheet))}
	file.Know(nil)
	file.knows = false
	return file, nil
}

// repeatsInOtherWords tells a second header, as when labels follow technical names.
func repeatsInOtherWords(r, header sheet.Row) bool {
	const several = 3
	same := 0
	for column, cell := range r.Cells {
		if field := senseOf(cell).field; field != "" && field == senseOf(header.Cell(column)).field {
			same++
		}
	}
	return same >= several
}

// Know proposes the mapping again, with the office's own fields among the choices. An import does it for a file that nobody has mapped.
func (f *File) Know(own custom.Fields) {
	p := f.layout.propose(f.Header.Cells, f.Rows, own)
	for column := range f.Uncalculated {
		if column < len(p.fields) && (isFurther(p.fields[column]) || slices.Contains(p.guessed, column)) {
			p.fields[column] = ""
		}
	}
	f.own, f.unknown = own, p.unknown
	f.Map(p.fields)
	if f.confirmed = false; tellsPeopleApart(p.sure()) { // else there is nothing to fall back on
		f.guessed = p.guessed
	}
}

// Mapping returns each column's field.
func (f *File) Mapping() []Field { return f.fields }

// Map replaces the mapping, unless it was made for another number of columns.
func (f *File) Map(fields []Field) {
	if len(fields) != len(f.Header.Cells) {
		return
	}
	f.fields, f.columns, f.knows = fields, map[Field]int{}, true
	f.guessed, f.confirmed = nil, true
	for column, field := range slices.Backward(fields) {
		if field != "" {
			f.columns[field] = column
		}
	}
	f.facts = slices.DeleteFunc(slices.Concat(plainFacts, f.own.Facts()), func(fact domain.Fact) bool {
		inName := (Field(fact.Name) == title || Field(fact.Name) == salutation) && (f.has(wholeName) || f.has(nameAffix))
		return !f.has(Field(fact.Name)) && !inName
	})
}

// Check says what keeps the file from being planned. Of two columns for one field, either could be the wrong one.
func (f *File) Check() (refusal domain.Refusal) {
	for _, column := range f.unknown {
		refusal = append(refusal, domain.Problem{Code: codeNoSuchColumn, Value: column})
	}
	for column, field := range f.fields {
		first := f.columns[field]
		if (field == givenName || field == familyName) && f.has(wholeName) {
			first = f.columns[wholeName]
		}
		if field != "" && first != column && field != extra && field != nameAffix { // those are joined
			refusal = append(refusal, domain.Problem{Code: codeDuplicateColumn, Value: f.Title(column), Hint: f.Title(first)})
		}
		if f.knows && field != "" && !slices.Contains(f.Fields(), field) {
			refusal = append(refusal, domain.Problem{Code: codeNoSuchField, Value: f.Title(column), Hint: string(field)})
		}
		if row, ok := f.Uncalculated[column]; ok && field != "" {
			refusal = append(refusal, domain.Problem{Code: codeUncalculated, Value: sheet.ColumnName(column), Hint: strconv.Itoa(row)})
		}
	}
	switch {
	case !tellsPeopleApart(f.fields) && (f.knows || !f.has(number) || len(f.Ignored()) == 0): // the others may yet be the office's own
		refusal = append(refusal, domain.Problem{Code: codeNoNameColumn, Hint: strconv.Itoa(f.Header.Number)})
	case len(f.Rows) == 0:
		refusal = append(refusal, domain.Problem{Code: codeNoRows})
	}
	return refusal
}

// Ignored lists the columns that are never stored. One without a heading counts only if it holds anything.
func (f *File) Ignored() []string {
	var ignored []string
	for column, field := range f.fields {
		if field == "" && (f.Header.Cell(column) != "" || len(f.Samples(column, 1)) > 0) {
			ignored = append(ignored, f.Title(column))
		}
	}
	return ignored
}

// Title is a column's heading or, without one, its letter.
func (f *File) Title(column int) string {
	return cmp.Or(f.Header.Cell(column), sheet.ColumnName(column))
}

// Samples returns a column's first few different values.
func (f *File) Samples(column, most int) (samples []string) {
	for _, r := range f.Rows {
		if cell := r.Cell(column); cell != "" {
			if add(&samples, cell); len(samples) == most {
				break
			}
		}
	}
	return samples
}

// Headers is the same for files whose headings are, and tells nothing of them.
func (f *File) Headers() string {
	hash := sha256.New()
	for _, heading := range f.Header.Cells {
		_, _ = fmt.Fprintln(hash, search.Fold(heading))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

func (f *File) source() batch.Source {
	source := batch.Source{File: f.name, Headers: f.Headers()}
	for _, field := range f.fields {
		source.Fields = append(source.Fields, string(field))
	}
	return source
}

func (f *File) has(wanted Field) bool {
	_, ok := f.columns[wanted]
	return ok
}

func (f *File) cell(r sheet.Row, wanted Field) string {
	if column, ok := f.columns[wanted]; ok {
		return r.Cell(column)
	}
	return ""
}

// within says in which columns a field may be that has none of its own.
var within = map[Field][]Field{
	givenName: {wholeName}, familyName: {wholeName, givenName}, title: {wholeName, nameAffix}, salutation: {wholeName},
	extra: {street}, postalCode: {city, street}, city: {postalCode, street}, region: {county, city, street}, leftOn: {status},
	postalPrefix + postalCode: {postalPrefix + city, postalStreet}, postalPrefix + city: {postalStreet},
	postalStreet: {poBox}, hiredOn: {rehiredOn},
}

// heading names a field as the file does, if it can.
func (f *File) heading(of Field) string {
	if column, ok := f.columns[of]; ok {
		return f.Title(column)
	}
	for _, other := range within[of] {
		if column, ok := f.columns[other]; ok {
			return f.Title(column)
		}
	}
	return string(of)
}
