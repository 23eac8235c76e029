package importer

import (
	_ "embed"
	"iter"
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
	rehiredOn    Field = "rehired_on"
	street       Field = "street"
	houseNumber  Field = "house_number"
	extra        Field = "extra"
	postalCode   Field = "postal_code"
	city         Field = "city"
	region       Field = "region"
	countryField Field = "country"
	since        Field = "since"
	changeField  Field = "change"
	middleName   Field = "middle_name"
	nameAffix    Field = "name_affix"
	houseSuffix  Field = "house_number_suffix"
	county       Field = "county" // beside a region
	addressKind  Field = "address_kind"
	status       Field = "status"
	poBox        Field = "po_box"
	salutation   Field = "salutation"
	title        Field = "title"
	bornOn       Field = "born_on"
	privateEmail Field = "private_email"
	phone        Field = "phone"
	protected    Field = "protected"
)

// Words name these, but no column is mapped to them.
const (
	suffix Field = "suffix"
	active Field = "active"
	until  Field = "until"
)

// helpers only complete other fields. Their columns are found by words and values, never by a whole heading.
var helpers = []Field{middleName, nameAffix, houseSuffix, county, addressKind, status, rehiredOn, poBox}

// declaredFields are all but the office's own, in the order in which a user would look for them.
var declaredFields = func() (all []Field) {
	for _, fact := range domain.PersonFacts() {
		if all = append(all, Field(fact.Name)); Field(fact.Name) == familyName {
			all = append(all, wholeName, middleName, nameAffix)
		}
	}
	all = append(all, hiredOn, leftOn, rehiredOn, status)
	for _, part := range addressParts {
		if all = append(all, Field(part.Name)); Field(part.Name) == street {
			all = append(all, houseNumber, houseSuffix)
		} else if Field(part.Name) == region {
			all = append(all, county)
		}
	}
	return slices.Concat(all, []Field{addressKind, since, changeField}, postalFields, []Field{poBox, protected})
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
	fields := map[string]Field{}
	for _, f := range declaredFields {
		if !slices.Contains(helpers, f) {
			fields[search.Fold(string(f))] = f
		}
	}
	for f, heading := range listed(headings) {
		fields[search.Fold(heading)] = Field(f)
	}
	return fields
}()

// listed yields each entry of headings.txt or words.txt with its meaning, and again with its umlauts spelled out.
func listed(list string) iter.Seq2[string, string] {
	spelledOut := strings.NewReplacer("Ä", "Ae", "ä", "ae", "ö", "oe", "ü", "ue")
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(strings.ReplaceAll(list, "\n\t", " ")) {
			meaning, entries, found := strings.Cut(line, ":")
			if !found || strings.HasPrefix(line, "#") {
				continue
			}
			for entry := range strings.SplitSeq(entries, ",") {
				if entry = strings.TrimSpace(entry); !yield(meaning, entry) || !yield(meaning, spelledOut.Replace(entry)) {
					return
				}
			}
		}
	}
}

// fieldOf reads a heading. A bare "No." is a house number after the street, and elsewhere may just count the rows.
func fieldOf(heading string, previous Field) (f Field, ok bool) {
	folded := search.Fold(heading)
	if previous == street && slices.Contains([]string{"nr", "no", "number", "nummer"}, folded) {
		return houseNumber, true
	}
	if f, ok = fieldsByHeading[folded]; f == wholeName && strings.Contains(heading, "#") { // Employee # is not Employee
		return "", false
	}
	return f, ok
}
