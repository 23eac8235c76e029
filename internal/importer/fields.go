package importer

import (
	_ "embed"
	"slices"
	"strings"

	"domicile/domain"
	"domicile/internal/platform/search"
)

// Field is what a column holds; it is empty for one that is ignored. Those that a command has too go by the command's name for them.
type Field string

const (
	number       Field = "number"
	givenName    Field = "given_name"
	familyName   Field = "family_name"
	wholeName    Field = "name"
	email        Field = "email"
	hiredOn      Field = "hired_on"
	leftOn       Field = "left_on"
	street       Field = "street"
	houseNumber  Field = "house_number"
	extra        Field = "extra"
	postalCode   Field = "postal_code"
	city         Field = "city"
	region       Field = "region"
	countryField Field = "country"
	since        Field = "since"
	changeField  Field = "change"
)

// declaredFields are all but the office's own, in the order in which a user would look for them.
var declaredFields = func() (all []Field) {
	for _, fact := range domain.PersonFacts() {
		if all = append(all, Field(fact.Name)); Field(fact.Name) == familyName {
			all = append(all, wholeName)
		}
	}
	all = append(all, hiredOn, leftOn)
	for _, part := range addressParts {
		if all = append(all, Field(part.Name)); Field(part.Name) == street {
			all = append(all, houseNumber)
		}
	}
	return slices.Concat(all, []Field{since, changeField}, postalFields)
}()

var (
	// plainFacts have a column each. A name may come in one column or two, and is judged as a whole.
	plainFacts   = domain.PersonFacts(plainGroups...)
	plainGroups  = []domain.FactGroup{domain.Alone, domain.InParticulars, domain.InAssignment}
	addressParts = domain.AddressParts()
)

//go:embed headings.txt
var headings string

var fieldsByHeading = func() map[string]Field {
	umlautsSpelledOut := strings.NewReplacer("Ä", "Ae", "ä", "ae", "ö", "oe", "ü", "ue")
	fields := map[string]Field{}
	for _, f := range declaredFields {
		_, others, _ := strings.Cut(strings.ReplaceAll(headings, "\n\t", " "), "\n"+string(f)+":")
		others, _, _ = strings.Cut(others, "\n")
		for heading := range strings.SplitSeq(strings.TrimSuffix(string(f)+","+others, ","), ",") {
			fields[search.Fold(heading)] = f
			fields[search.Fold(umlautsSpelledOut.Replace(heading))] = f
		}
	}
	return fields
}()

// fieldOf reads a heading. A bare "No." is a house number after the street, and elsewhere may just count the rows.
func fieldOf(heading string, previous Field) (f Field, ok bool) {
	switch heading = search.Fold(heading); heading {
	case "nr", "no", "number", "nummer":
		if previous == street {
			return houseNumber, true
		}
	}
	f, ok = fieldsByHeading[heading]
	return f, ok
}
