package importer

import (
	"regexp"
	"slices"
	"strings"

	"domicile/domain"
	"domicile/internal/platform/search"
)

var (
	streetLook   = regexp.MustCompile(`(?i)^\pL.*(str\.?|stra(ß|ss)e|weg|platz|allee|gasse|ring|damm) ?\d|^\d+\pL?,? .*\b(st|street|rd|road|ave|avenue|lane|drive|way|rue)\b`)
	postcodeLook = regexp.MustCompile(`^(\d{5}(-\d{4})?|\d{4}( ?[A-Z]{2})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)$`)
	cityLineLook = regexp.MustCompile(`^([A-Z]{1,2}-)?\d{4,5} \p{Lu}\D+$|^\p{Lu}\D+ [A-Z]{2} \d{5}$`)
	codeLook     = regexp.MustCompile(`^(\pL{1,3}-?\d{3,}|0\d{2,7})$`)
	numberWords  = regexp.MustCompile(`(?i:\b(id|no|nr|ref)\b|_id$|number|nummer|nr\.?$|#)|I[Dd]$`)
)

// Overlooked warns of the ignored columns that seem to hold something which no other column supplies.
// The value of each warning is the heading.
func (f *File) Overlooked() (problems []Problem) {
	if slices.Contains(f.Header.Cells, "contains_changes_up_to") { // an export, whose other columns are known to be of no use
		return nil
	}
	assigned := f.layout.assignments(f.Header.Cells)
	for column, field := range f.fields {
		heading := f.Header.Cell(column)
		if field != "" || slices.ContainsFunc(assigned, func(a Assignment) bool { return a.find(f.Header.Cells) == column }) {
			continue
		}
		if code := f.resemblance(heading, sampleOf(f.Rows, column)); code != "" {
			problems = append(problems, Problem{Column: f.Title(column), Problem: domain.Problem{Code: code, Warning: true, Value: f.Title(column)}})
		}
	}
	return problems
}

func (f *File) resemblance(heading string, v sample) (code string) {
	said, atWork := senseOf(heading).field, senseOf(heading).work
	lacks := func(fields ...Field) bool {
		return slices.ContainsFunc(fields, func(of Field) bool { return !f.has(of) })
	}
	switch {
	case len(v) == 0, said == phone, atWork && f.has(street), said == "" && isForeignHeading(heading):
		return ""
	case (said == middleName || said == suffix || said == nameAffix) && !f.has(wholeName):
		return codeLikeName
	case lacks(email) && v.mostly(isEmail):
		return codeLikeEmail
	case said == poBox && lacks(poBox), said == houseSuffix && lacks(houseSuffix),
		lacks(said) && slices.Contains([]Field{street, houseNumber, postalCode, city}, said) && (said != houseNumber || f.has(street)) && !f.suppliesAddress(),
		lacks(street) && v.mostly(streetLook.MatchString),
		!f.suppliesAddress() && v.mostly(cityLineLook.MatchString),
		lacks(countryField) && f.has(street) && v.mostly(func(s string) bool { return len(s) > 3 && isCountry(s) }):
		return codeLikeAddress
	case lacks(number) && v.mostly(isIdentifier) && (said == number || v.unique() && (numberWords.MatchString(heading) || v.mostly(codeLook.MatchString))):
		if strings.Contains(search.Fold(heading), "phone") || !v.mostly(func(s string) bool { return !strings.ContainsAny(s, "+/( ") }) {
			return ""
		}
		return codeLikeNumber
	case f.has(street) && !f.suppliesAddress() && v.mostly(postcodeLook.MatchString):
		return codeLikeAddress
	case lacks(hiredOn, leftOn) && said != bornOn && !f.has(said) && v.mostly(isDay):
		return codeLikeDate
	}
	return ""
}

// suppliesAddress reports whether the first address of the file has its street, postcode and city, in whatever columns.
func (f *File) suppliesAddress() bool {
	for _, source := range f.Rows[:min(len(f.Rows), sampleRows)] {
		if p := (cells{file: f, source: source, row: &Row{}}).place(""); p.Street != "" {
			return p.PostalCode != "" && p.City != ""
		}
	}
	return false
}
