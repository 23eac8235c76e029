package importer

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"domicile/domain"
	"domicile/internal/platform/sheet"
)

var (
	// errorValue is what English and German spreadsheets show where a formula has failed, or a column is too narrow.
	errorValue = regexp.MustCompile(`^#(N/A|NV|NAME\?|(REF|BEZUG|VALUE|WERT|DIV/0|NUM|ZAHL|NULL|SPILL|ÜBERLAUF|CALC|KALK|FIELD|FELD|BLOCKED|BLOCKIERT|CONNECT|UNKNOWN|BUSY)!|##+)$`)

	// dressedCode is a number under a guard that keeps its zeros, or with the decimals of a number cell.
	dressedCode = regexp.MustCompile(`^(?:="(.*)"|'(\d+)|(\d+)[.,]00?)$`)
	roundedCode = regexp.MustCompile(`^\d([.,]\d+)?[Ee]\+\d+$`)
)

// cells undoes what spreadsheets and database exports do to values, and notes on the row what cannot be undone.
type cells struct {
	file   *File
	source sheet.Row
	row    *Row

	asWritten bool // no cell is taken apart, but for a whole name
}

func (c cells) fail(f Field, code, value string) {
	c.row.note(domain.Problem{Field: string(f), Code: code, Value: value})
}

func (c cells) verbatim(f Field) string {
	text := c.file.cell(c.source, f)
	if strings.HasPrefix(text, "#") && errorValue.MatchString(text) {
		c.fail(f, codeCellError, text)
	}
	text, _, several := strings.Cut(text, " ::: ") // as Google joins the entries of one label
	if several {
		add(&c.row.Problems, domain.Problem{Field: string(f), Code: codeSeveralValues, Warning: true, Value: text})
	}
	return text
}

func (c cells) text(f Field) string {
	text := c.verbatim(f)
	if isNull(text) {
		return ""
	}
	return text
}

func isNull(text string) bool { return strings.EqualFold(text, "NULL") || text == `\N` }

// all returns the different values of a field that may have several columns.
func (c cells) all(f Field) (values []string) {
	first, ok := c.file.columns[f]
	for column := first; ok && column < min(len(c.file.fields), len(c.source.Cells)); column++ {
		if text := c.source.Cells[column]; c.file.fields[column] == f && text != "" && !isNull(text) {
			if add(&values, text); errorValue.MatchString(text) {
				c.fail(f, codeCellError, text)
			}
		}
	}
	return values
}

// code reads text that a spreadsheet may have taken for a number.
func (c cells) code(f Field) string {
	text := c.text(f)
	if !strings.ContainsAny(text, "+='.,") { // as nearly all are, which spares them the patterns
		return text
	}
	if roundedCode.MatchString(text) {
		c.fail(f, codeRounded, text)
	}
	if match := dressedCode.FindStringSubmatch(text); match != nil {
		return match[1] + match[2] + match[3]
	}
	return text
}

func (c cells) fact(f domain.Fact, calendar *calendar) string {
	switch {
	case !c.file.has(Field(f.Name)):
		return ""
	case !f.Basic:
		return c.further(f, calendar)
	case f.Kind == domain.CodeFact:
		return c.code(Field(f.Name))
	default:
		return c.text(Field(f.Name))
	}
}

// name keeps a family name of NULL, because Null is one.
func (c cells) name() titled {
	name := titled{Name: domain.Name{Given: c.verbatim(givenName), Family: c.verbatim(familyName)}}
	if c.file.has(wholeName) && c.asWritten {
		name.Name = splitName(c.verbatim(wholeName))
	} else if c.file.has(wholeName) {
		name = splitTitled(c.verbatim(wholeName))
	}
	if name.Given == "NULL" {
		name.Given = ""
	}
	if middle := c.text(middleName); middle != "" {
		name.Given = strings.TrimSpace(name.Given + " " + middle)
	}
	if !c.asWritten {
		// In lower case, "von" sorts last. It goes on first, so that "Graf" comes before it.
		for _, affix := range slices.Backward(slices.Sorted(slices.Values(c.all(nameAffix)))) {
			name.affix(affix)
		}
	}
	if full := name.Full(); full != "" && !strings.ContainsFunc(full, unicode.IsLetter) {
		c.fail(familyName, codeNotAName, full)
	}
	if name.Family == "NULL" {
		c.row.note(domain.Problem{Field: string(familyName), Code: codeNullName, Warning: true})
	}
	return name
}
