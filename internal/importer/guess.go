package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain/custom"
	"domicile/internal/platform/country"
	"domicile/internal/platform/dates"
	"domicile/internal/platform/search"
	"domicile/internal/platform/sheet"
)

// A column is judged by its first values, within the first rows.
const (
	sampleValues = 50
	sampleRows   = 5000
)

// sample is some of a column's values, none of them empty.
type sample []string

func sampleOf(rows []sheet.Row, column int) (s sample) {
	for _, r := range rows[:min(len(rows), sampleRows)] {
		if cell := r.Cell(column); cell != "" && !isNull(cell) && !noDay.MatchString(cell) && r.Fit != sheet.TooLong {
			if s = append(s, cell); len(s) == sampleValues {
				break
			}
		}
	}
	return s
}

// mostly is true of at least half of the values, and so of none at all.
func (s sample) mostly(fits func(string) bool) bool {
	n := 0
	for _, value := range s {
		if fits(value) {
			n++
		}
	}
	return 2*n >= len(s)
}

func (s sample) unique() bool { return len(slices.Compact(slices.Sorted(slices.Values(s)))) == len(s) }

var (
	someLetters    = regexp.MustCompile(`\pL{3}`)
	endsInPostcode = regexp.MustCompile(`[,\n].*\b(\d{5}(-\d{4})?|\d{4,5} \pL\D+)$`)
)

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }
func isEmail(text string) bool  { return strings.Index(text, "@") > 0 }
func isWords(text string) bool  { return !hasDigit(text) && !isEmail(text) }

func isIdentifier(text string) bool {
	return hasDigit(text) && len(strings.Fields(text)) <= 2 && !isEmail(text) && uuid.Validate(text) != nil
}

func isDay(text string) bool {
	_, err := dates.Parse(text, dates.Settles(text), civil.Date{Year: 2000, Month: 1, Day: 1})
	return err == nil || ambiguous(text, civil.Date{Year: 2000, Month: 1, Day: 1})
}

func isCountry(text string) bool {
	_, known := country.Find(text)
	return known
}

// candidate is a column with the field that its heading and its values suggest.
type candidate struct {
	sense
	listed bool // its whole heading is known, so it comes before any that is only understood
	values sample
}

func candidates(header []string, rows []sheet.Row, own custom.Fields) []candidate {
	all := make([]candidate, len(header))
	// In the register's own files a title is a title, whatever it holds.
	ours := slices.ContainsFunc(header, func(h string) bool { return h == string(givenName) || h == string(familyName) })
	var previous Field
	directory := isDirectory(header)
	for column, heading := range header {
		c := &all[column]
		declared, known := fieldOf(heading, previous)
		c.sense, c.values = senseOf(heading), sampleOf(rows, column)
		if field := cmp.Or(ownField(own, heading, known), declared); field != "" {
			if c.listed, c.block = true, 0; c.field != county || field != region {
				c.field = field
			}
		}
		if field, short := directoryFields[strings.ToLower(heading)]; short && directory {
			c.field, c.listed = field, false
		}
		if !ours || !c.listed {
			c.look(heading)
		}
		previous = c.field
	}
	return all
}

// look lets the values decide what a heading leaves open, and gives up a guess that they contradict.
func (c *candidate) look(heading string) {
	v, fits := c.values, true
	switch {
	case c.field == title && slices.ContainsFunc(v, isSalutation):
		c.field, c.listed = salutation, false
	case c.field == title:
		fits = strings.Contains(search.Fold(heading), "ademi") || v.mostly(isTitle)
	case c.field == wholeName && len(v) > 0 && len(wordsOf(heading)) == 1 && wordsOf(heading)[0].role == isPerson && !slices.ContainsFunc(v, someLetters.MatchString):
		c.field, c.listed, c.rank = number, false, secondChoice
	case c.field == street && len(v) > 0 && v.mostly(endsInPostcode.MatchString): // a whole address, which gives way to its parts
		c.rank += secondChoice
	case c.field == bornOn && len(v) > 0 && !slices.ContainsFunc(v, func(s string) bool { return len(s) > 2 }): // the day of the month alone
		fits = false
	case c.listed:
	case c.field == "entity" && c.rank > 0 && len(v) > 2 && v.unique() && v.mostly(isIdentifier): // the company's ID for each person
		c.field, c.rank = number, 2*secondChoice
	case c.field == status:
		if fits = slices.ContainsFunc(v, isStatus); !slices.ContainsFunc(v, saysInactive) {
			c.rank += secondChoice
		}
	case c.field == suffix:
		c.field, fits = nameAffix, !slices.ContainsFunc(v, func(s string) bool { return !isAmong(suffixes, s) && !isTitle(s) })
	case c.field == city && len(v) > 0 && v.mostly(postcodeLook.MatchString) && slices.Contains(wordsOf(heading), word{field: postalCode}):
		c.field = postalCode
	case c.field == houseNumber && len(v) > 0 && v.mostly(someLetters.MatchString):
		c.field = street
	case c.field == salutation && len(v) > 0 && v.mostly(isTitle) && !slices.ContainsFunc(v, isSalutation):
		c.field = title
	default:
		looks := looksOf[c.field]
		fits = looks == nil || v.mostly(looks)
	}
	if !fits || c.field == middleName { // that would change the name of most people, so it is asked about
		c.field = ""
	}
}

var looksOf = map[Field]func(string) bool{
	number: isIdentifier, email: isEmail, privateEmail: isEmail, phone: hasDigit, houseNumber: hasDigit,
	givenName: isWords, familyName: isWords, wholeName: isWords, salutation: isWords, city: someLetters.MatchString,
	poBox: hasDigit, hiredOn: isDay, leftOn: isDay, rehiredOn: isDay, bornOn: isDay, since: isDay, countryField: isCountry,
}

// order ranks the columns for one field.
func (c candidate) order() int {
	const guessed, empty = 100, 50
	switch {
	case c.listed && isFurther(c.field) && len(c.values) == 0:
		return guessed + empty - 1
	case c.listed && isFurther(c.field):
		return 0
	case c.listed:
		return c.rank
	case len(c.values) == 0:
		return guessed + empty + c.rank
	}
	return guessed + c.rank
}

// choose leaves each field its best column. Two that are equally well known stay, to be refused: either could be the wrong one.
func choose(all []candidate) []Field {
	home := homeBlock(all)
	fields := make([]Field, len(all))
	has := func(fits func(candidate) bool) bool { return slices.ContainsFunc(all, fits) }
	for column, c := range all {
		switch {
		case c.field == postalPrefix+postalCode && !has(func(c candidate) bool { return c.field == postalStreet || c.field == poBox || c.field == postalCode }):
			all[column].field, all[column].listed = postalCode, false // "Postal/Zip code"
		case !slices.Contains(homeFields, c.field):
		case c.block != home:
			all[column].field = ""
		case c.listed && !c.home && has(func(rival candidate) bool { return rival.field == c.field && rival.home && !rival.listed }) &&
			!has(func(c candidate) bool { return c.field == street && c.listed }): // a bare "Ort" beside "Straße privat" and "Ort privat"
			all[column].field = ""
		}
	}
	for column, c := range all {
		fields[column] = c.field
		for i, rival := range all {
			apart := c.field == nameAffix || c.field == extra && (c.line == 0 || c.line != rival.line)
			first := i < column && (!c.listed || isFurther(c.field))
			if c.field != "" && rival.field == c.field && !apart && (rival.order() < c.order() || rival.order() == c.order() && first) {
				fields[column] = ""
			}
		}
	}
	if !slices.Contains(fields, region) && slices.Contains(fields, county) {
		fields[slices.Index(fields, county)] = region
	}
	preferListedNames(fields, all)
	return fields
}

var homeFields = []Field{street, houseNumber, houseSuffix, extra, postalCode, city, region, county, countryField, since, addressKind}

// homeBlock picks one of a file's addresses, so that the parts of two are never mixed.
func homeBlock(all []candidate) (block int) {
	const atWork = 30
	best := -1
	for _, c := range all {
		order := c.order() + c.block
		if slices.ContainsFunc(all, func(kind candidate) bool {
			return kind.field == addressKind && kind.block == c.block && len(kind.values) > 0 && !slices.ContainsFunc(kind.values, func(label string) bool { return !saysWork(label) })
		}) {
			order += atWork
		}
		if c.field == street && (best < 0 || order < best) {
			block, best = c.block, order
		}
	}
	return block
}

// preferListedNames keeps a guess from displacing a name column that is known.
func preferListedNames(fields []Field, all []candidate) {
	listed := func(f Field) bool { return slices.Contains(fields, f) && all[slices.Index(fields, f)].listed }
	whole := slices.Index(fields, wholeName)
	switch {
	case whole < 0:
	case !listed(wholeName) && (listed(givenName) || listed(familyName)):
		drop(fields, wholeName)
	case listed(wholeName) && !listed(givenName) && !listed(familyName) && all[whole].values.mostly(func(name string) bool { return strings.ContainsAny(name, " ,") }):
		drop(fields, givenName, familyName)
	}
}
