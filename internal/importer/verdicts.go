package importer

import (
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/platform/search"
	"domicile/internal/platform/sheet"
)

// Doubt is a kind of row that may not be meant for the register. It is also the code of its problem.
type Doubt string

// One verdict settles each for the whole file.
const (
	HiddenRows       Doubt = "import.hidden_rows"
	LoneRows         Doubt = "import.lone_rows"
	Inactive         Doubt = "import.inactive"
	UnsureSplits     Doubt = "import.unsure_splits"
	PartialAddresses Doubt = "import.partial_addresses"
)

// Doubts lists them all.
var Doubts = []Doubt{HiddenRows, LoneRows, Inactive, UnsureSplits, PartialAddresses}

// Name is that of the doubt's form field and parameter.
func (d Doubt) Name() string { return strings.TrimPrefix(string(d), "import.") }

// Verdict says what becomes of the rows with a doubt. Without one they are imported with a warning, or else asked about.
type Verdict string

// The verdicts.
const (
	Take Verdict = "import"
	Skip Verdict = "skip"
)

// Verdicts has those that were given.
type Verdicts map[Doubt]Verdict

// Given leaves out the doubts that have no verdict.
func (v Verdicts) Given() Verdicts {
	var given Verdicts
	for doubt, verdict := range v {
		if verdict == Take || verdict == Skip {
			if given == nil {
				given = Verdicts{}
			}
			given[doubt] = verdict
		}
	}
	return given
}

// raise notes a doubt that has no verdict, and reports whether the row is left out for it.
func (r *Row) raise(d Doubt, f Field, value string, answers Answers) (skipped bool) {
	switch answers.Verdicts[d] {
	case Take:
	case Skip:
		r.Outcome, r.Problems = Unchanged, []domain.Problem{{Code: codeRowSkipped, Warning: true}}
		return true
	default:
		r.Problems = append(r.Problems, domain.Problem{Field: string(f), Code: string(d), Value: value, Warning: !answers.asks})
	}
	return false
}

// skipUnmeant asks about a hidden row. It leaves out notes and subheadings before they could be taken for anybody.
func (r *Row) skipUnmeant(f *File, source sheet.Row, answers Answers) bool {
	if f.full && filled(source) == 1 {
		r.lone = source.Cells[len(source.Cells)-1]
	}
	return source.Hidden && r.raise(HiddenRows, "", "", answers) ||
		r.lone != "" && answers.Verdicts[LoneRows] == Skip && r.raise(LoneRows, "", r.lone, answers)
}

func filled(r sheet.Row) (n int) {
	for _, cell := range r.Cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// mostlyFull reports whether a row with a single value stands out.
func mostlyFull(rows []sheet.Row) bool {
	const several = 3
	rows, full := rows[:min(len(rows), sampleRows)], 0
	for _, r := range rows {
		if filled(r) >= several {
			full++
		}
	}
	return 2*full >= len(rows)
}

// skipDoubtful asks what depends on who the row is.
func (r *Row) skipDoubtful(f *File, answers Answers) bool {
	var known *domain.Person
	if r.person != nil {
		known = r.past.record
	} else if r.lone != "" {
		r.raise(LoneRows, "", r.lone, answers)
	}
	if r.place != (place{}) && !f.has(street) && (known == nil || len(known.Timeline()) == 0) {
		r.place, r.Values.Address, r.Values.Since = place{}, domain.Address{}, civil.Date{}
		if r.raise(PartialAddresses, "", "", answers) {
			return true
		}
	}
	if r.place.unsure && (known == nil || !slices.ContainsFunc(known.Timeline(), func(res domain.Residence) bool {
		return slices.ContainsFunc(res.Wordings, func(w domain.Wording) bool { return w.Address.City == r.place.City })
	})) && r.raise(UnsureSplits, "", r.place.City, answers) {
		return true
	}
	if r.inactive == "" || !r.Values.LeftOn.IsZero() || known != nil && hasLeft(known) {
		return false
	}
	if r.Values.LeftOn = answers.LeftOn; !answers.LeftOn.IsZero() && answers.Verdicts[Inactive] != Skip {
		return false
	}
	return r.raise(Inactive, status, r.inactive, answers)
}

func hasLeft(p *domain.Person) bool {
	all := p.Employments()
	return len(all) > 0 && !all[len(all)-1].LeftOn.IsZero()
}

var (
	inactiveWords = strings.Fields(`inactive terminated dismissed left leaver former retired retiree resigned separated withdrawn deceased
		offboarded inaktiv ausgeschieden ausgetreten ehemalig ehemaliger entlassen verstorben rentner`)
	inactiveCodes = strings.Fields(`0 n no false nein falsch t i notactive nichtaktiv`)
	activeWords   = strings.Fields(`1 2 3 y yes true ja wahr a l active aktiv current employed leave onleave onboarding ruhend beurlaubt`)
)

func saysInactive(text string) bool {
	return slices.Contains(inactiveCodes, search.Fold(text)) ||
		slices.ContainsFunc(strings.Fields(text), func(word string) bool { return slices.Contains(inactiveWords, search.Fold(word)) })
}

func isStatus(text string) bool {
	return saysInactive(text) || slices.ContainsFunc(strings.Fields(text), func(word string) bool { return slices.Contains(activeWords, search.Fold(word)) })
}

func saysWork(label string) bool { return vocabulary[search.Fold(label)].role == isWork }
