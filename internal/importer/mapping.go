package importer

import (
	"fmt"
	"slices"
	"strings"

	"domicile/domain"
	"domicile/domain/custom"
	"domicile/internal/platform/search"
	"domicile/internal/platform/sheet"
)

// Assignment says what one column holds.
type Assignment struct {
	Column string // its heading, or its letter
	Field  Field
}

// UnmarshalText reads COLUMN=FIELD. The field "ignore" leaves the column out.
func (a *Assignment) UnmarshalText(text []byte) error {
	i := strings.LastIndex(string(text), "=")
	field := Field(strings.ToLower(strings.TrimSpace(string(text[i+1:]))))
	if i < 1 || field != "ignore" && !slices.Contains(declaredFields, field) && !strings.HasPrefix(string(field), "custom.") {
		return fmt.Errorf("write COLUMN=FIELD, where FIELD is ignore, custom.KEY or one of %s", declaredFields)
	}
	if *a = (Assignment{Column: strings.TrimSpace(string(text[:i]))}); field != "ignore" {
		a.Field = field
	}
	return nil
}

func (a Assignment) names(heading string) bool {
	return heading == a.Column || search.Fold(heading) != "" && search.Fold(heading) == search.Fold(a.Column)
}

func (a Assignment) find(header []string) int {
	if column := slices.Index(header, a.Column); column >= 0 {
		return column
	}
	if column := slices.IndexFunc(header, a.names); column >= 0 {
		return column
	}
	for column := range header {
		if strings.EqualFold(sheet.ColumnName(column), a.Column) {
			return column
		}
	}
	return -1
}

func (l Layout) isHeading(cell string) bool {
	_, known := fieldOf(cell, "")
	_, marked := markOf(cell)
	return known || marked || slices.ContainsFunc(l.Map, func(a Assignment) bool { return a.names(cell) })
}

// mayBeHeading leaves out what is as often a value, such as Active.
func mayBeHeading(cell string) bool {
	field := senseOf(cell).field
	return field != "" && field != status
}

// suggestion is a mapping that nobody has confirmed.
type suggestion struct {
	fields  []Field
	guessed []int    // the columns that were understood only by their words
	unknown []string // assigned columns that the file does not have
}

// sure is the mapping without the guesses.
func (p suggestion) sure() []Field {
	fields := slices.Clone(p.fields)
	for _, column := range p.guessed {
		fields[column] = ""
	}
	return fields
}

// propose maps the columns. A field that the user assigns is taken from the column whose heading suggests it.
func (l Layout) propose(header []string, rows []sheet.Row, own custom.Fields) (p suggestion) {
	all := candidates(header, rows, own)
	fields := choose(all)
	assigned := map[int]Field{}
	for _, a := range l.assignments(header) {
		if column := a.find(header); column < 0 {
			p.unknown = append(p.unknown, a.Column)
		} else {
			assigned[column] = a.Field
			drop(fields, a.Field)
		}
	}
	for column, field := range assigned {
		if fields[column] = field; field == wholeName {
			drop(fields, givenName, familyName)
		}
	}
	chooseNameColumns(fields, header)
	for column, field := range fields {
		if _, chosen := assigned[column]; field != "" && !chosen && !all[column].listed {
			p.guessed = append(p.guessed, column)
		}
	}
	p.fields = fields
	return p
}

// chooseNameColumns leaves either a whole name or its parts. A bare "Name" beside one part is the other.
func chooseNameColumns(fields []Field, header []string) {
	column := slices.Index(fields, wholeName)
	if column < 0 {
		return
	}
	bare := search.Fold(header[column]) == "name"
	switch given, family := slices.Contains(fields, givenName), slices.Contains(fields, familyName); {
	case given && family:
		drop(fields, wholeName)
	case given && bare:
		fields[column] = familyName
	case family && bare:
		fields[column] = givenName
	default:
		drop(fields, givenName, familyName)
	}
}

func drop(fields []Field, unwanted ...Field) {
	for column, field := range fields {
		if slices.Contains(unwanted, field) {
			fields[column] = ""
		}
	}
}

// tellsPeopleApart takes a list of changes by number too, which needs no names.
func tellsPeopleApart(fields []Field) bool {
	has := func(wanted ...Field) bool {
		return slices.ContainsFunc(fields, func(f Field) bool { return slices.Contains(wanted, f) })
	}
	hasFact := slices.ContainsFunc(plainFacts, func(f domain.Fact) bool { return Field(f.Name) != number && has(Field(f.Name)) })
	return has(givenName, familyName, wholeName) || has(number) && (hasFact || slices.ContainsFunc(fields, isFurther) || has(street, hiredOn, leftOn))
}
