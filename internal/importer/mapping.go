package importer

import (
	"cmp"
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

// propose maps the columns. A field that the user assigns is taken from the column whose heading suggests it.
func (l Layout) propose(header []string, own custom.Fields) (fields []Field, unknown []string) {
	fields = make([]Field, len(header))
	var previous Field
	for column, heading := range header {
		declared, known := fieldOf(heading, previous)
		// Of two columns for a further fact, such as phone and mobile, the second is listed as ignored.
		if previous = cmp.Or(ownField(own, heading, known), declared); !isFurther(previous) || !slices.Contains(fields, previous) {
			fields[column] = previous
		}
	}
	assigned := map[int]Field{}
	for _, a := range l.assignments(header) {
		if column := a.find(header); column < 0 {
			unknown = append(unknown, a.Column)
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
	return fields, unknown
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
