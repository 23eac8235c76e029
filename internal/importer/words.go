package importer

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"domicile/internal/platform/search"
)

//go:embed words.txt
var wordList string

// role is what a word does in a heading that does not name a field.
type role string

const (
	isPerson    role = "is person"
	isID        role = "is id"
	isCode      role = "is code"
	isName      role = "is name"
	isDate      role = "is date"
	isAddress   role = "is address"
	isLine      role = "is line"
	isWhole     role = "is whole"
	isHome      role = "is home"
	isWork      role = "is work"
	isMailing   role = "is mailing"
	isPreferred role = "is preferred"
	isOther     role = "is other"
	isForeign   role = "is foreign"
)

// word has a field, a role or a digit.
type word struct {
	field  Field
	role   role
	digit  int
	lesser bool
}

// maxHeading, in bytes, is where a heading has become a sentence.
const maxHeading = 120

var vocabulary, foreignWords = func() (words map[string]word, foreign []string) {
	words = map[string]word{}
	for digit := 1; digit <= 9; digit++ {
		words[string(rune('0'+digit))] = word{digit: digit}
	}
	for meaning, spelling := range listed(wordList) {
		w := word{field: Field(meaning), lesser: strings.HasSuffix(spelling, "?")}
		if strings.HasPrefix(meaning, "is ") {
			w.field, w.role = "", role(meaning)
		}
		if w.role == isForeign {
			foreign = append(foreign, search.Fold(spelling))
		} else {
			words[search.Fold(spelling)] = w
		}
	}
	return words, foreign
}()

// tableName is what SAP writes before a technical name, and DATEV after it.
var tableName = regexp.MustCompile(`(?i)^PA?\d{4}[-~._]|#psd$`)

// wordsOf cuts a heading into the fewest known words, or returns nil. It needs no spaces, so camelCase and German compounds are alike to it.
func wordsOf(heading string) []word {
	if len(heading) > maxHeading {
		return nil
	}
	text := search.Fold(strings.ReplaceAll(tableName.ReplaceAllString(heading, ""), "#", " number "))
	from := make([][]word, len(text)+1) // the words of the text from each place on
	for start := len(text) - 1; start >= 0; start-- {
		for end := len(text); end > start; end-- {
			w, known := vocabulary[text[start:end]]
			if known && (end == len(text) || from[end] != nil) && (from[start] == nil || len(from[end])+1 < len(from[start])) {
				from[start] = append([]word{w}, from[end]...)
			}
		}
	}
	return from[0]
}

// sense is what a heading's words say of its column.
type sense struct {
	field      Field
	rank       int  // of several columns for one field, the lowest is read
	block      int  // which of a file's addresses it is part of
	line       int  // of an address, if it is numbered
	home, work bool // what the heading says of an address or a phone
}

// The ranks that words add.
const (
	lessPlain    = 1
	secondChoice = 2
)

// preferredBlock is an address that is "preferred" beside the primary one.
const preferredBlock = 10

// phrase is a heading's words by kind.
type phrase struct {
	sense
	fields []Field
	roles  []role
	lesser bool
}

func (p *phrase) has(roles ...role) bool {
	return slices.ContainsFunc(roles, func(r role) bool { return slices.Contains(p.roles, r) })
}

// senseOf has no field for a heading that is not understood, or is not about the person and their home.
func senseOf(heading string) sense {
	var p phrase
	words := wordsOf(heading)
	for i, w := range words {
		switch {
		case w.field != "":
			add(&p.fields, w.field)
		case w.role != "":
			add(&p.roles, w.role)
		case slices.ContainsFunc(words[i:], func(w word) bool { return w.field != "" || w.role == isWhole || w.role == isLine }):
			p.block = w.digit // Address 2 - City
		default:
			p.line = w.digit // Address 2
		}
		p.lesser = p.lesser || w.lesser
	}
	if p.field = p.subject(); p.field == "" || p.has(isOther) || !p.qualify() {
		return sense{work: p.has(isWork) && (p.field == phone || slices.Contains(homeFields, p.field) || p.field == poBox)}
	}
	p.home = p.has(isHome)
	if p.lesser || p.has(isPreferred) {
		p.rank += secondChoice
	}
	return p.sense
}

// together says what a column holds whose heading names several fields. They are in alphabetical order.
var together = map[string]Field{
	"family_name given_name": wholeName, "name_affix suffix": nameAffix,
	"city postal_code": city, "city region": city, "city postal_code region": city,
	"house_number street": street, "city postal_code street": street, "city house_number postal_code street": street,
	"po_box street": street, "extra street": extra, "extra house_number": houseSuffix, "house_number suffix": houseSuffix,
	"country region": countryField, "county region": region,
	"email entity": email, "department entity": "department", "entity site": "site", "active status": status,
	"family_name given_name middle_name": wholeName, "family_name given_name suffix": wholeName, "family_name given_name middle_name suffix": wholeName,
	"entity hired_on": hiredOn, "entity left_on": leftOn, "po_box postal_code": postalPrefix + postalCode, "city po_box": postalPrefix + city,
}

// subject is the field that the words name, whoever's it is.
func (p *phrase) subject() Field {
	switch {
	case len(p.fields) == 1:
		return p.fields[0]
	case len(p.fields) > 1:
		names := make([]string, len(p.fields))
		for i, f := range p.fields {
			names[i] = string(f)
		}
		return together[strings.Join(slices.Sorted(slices.Values(names)), " ")]
	case p.has(isID, isCode):
		if p.has(isPerson) && !p.has(isName, isAddress) {
			return number
		}
	case p.has(isAddress):
		return street
	case p.has(isName), slices.Equal(p.roles, []role{isPerson}) && !p.lesser:
		return wholeName
	}
	return ""
}

// qualify lets the other words decide between fields, and reports whether they leave one.
func (p *phrase) qualify() bool {
	switch p.field {
	case street, houseNumber, houseSuffix, extra, postalCode, city, region, county, countryField, poBox:
		return !p.has(isDate) && p.qualifyAddress()
	case since, until, addressKind:
		return p.has(isAddress, isHome) && p.qualifyAddress()
	case email, phone:
		p.rank += max(p.block, p.line)
		if p.field == email && p.has(isHome) {
			p.field = privateEmail
		} else if p.field == email && !p.has(isWork) {
			p.rank += lessPlain
		}
		return !p.has(isName, isDate, isCode) && (p.field != phone || !p.has(isWork))
	case hiredOn, leftOn, rehiredOn, bornOn:
		if p.has(isAddress) && p.lesser {
			p.field = map[Field]Field{hiredOn: since, leftOn: until}[p.field]
			return p.qualifyAddress()
		}
		return !p.has(isName, isID, isCode, isAddress) && max(p.block, p.line) < 2
	case givenName, familyName, wholeName, middleName:
		if p.has(isID, isCode) {
			return false
		}
	case active:
		p.field = status
	default:
	}
	if p.has(isID, isCode) && p.field != number {
		p.rank += lessPlain // a department's name is better than its code
	}
	return !p.has(isAddress, isDate, isMailing) && max(p.block, p.line) < 2
}

func (p *phrase) qualifyAddress() bool {
	switch {
	case p.has(isWork), p.line > 1 && p.field != street && p.field != extra:
		return false
	case p.field == street && p.line > 1:
		p.field = extra
	case p.field == street && p.has(isID) && len(p.fields) == 1:
		p.field = houseNumber
	case p.field == street && p.has(isWhole) && !p.has(isLine):
		p.rank += secondChoice
	case p.has(isCode) && p.field == countryField, p.has(isName) && p.field == region:
		p.rank += lessPlain
	}
	if !p.has(isHome) {
		p.rank += lessPlain
	}
	if p.block = max(p.block-1, 0); p.has(isPreferred) {
		p.block = preferredBlock
	}
	if p.has(isMailing) && p.field != poBox {
		p.field = cmp.Or(map[Field]Field{since: postalFrom, county: postalPrefix + region}[p.field], postalPrefix+p.field)
		return slices.Contains(postalFields, p.field) && p.block == 0
	}
	return p.field != until
}

// isForeignHeading reports whether a column is about somebody or something else than a person's number, days and home.
func isForeignHeading(heading string) bool {
	folded := search.Fold(heading)
	return slices.ContainsFunc(foreignWords, func(w string) bool { return strings.Contains(folded, w) })
}
