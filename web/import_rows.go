package web

import (
	"slices"
	"strconv"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/importer"
	"domicile/web/ui"
)

const previewPageSize = 50

// rowGroup is a selection of a preview's rows. Its text is "import.show.<name>".
type rowGroup struct {
	name string
	has  func(*importer.Row) bool
}

func byOutcome(o importer.Outcome) rowGroup {
	return rowGroup{string(o), func(r *importer.Row) bool { return r.Outcome == o }}
}

var rowGroups = []rowGroup{
	{"changes", func(r *importer.Row) bool {
		return r.Outcome != importer.Unchanged || len(r.Problems) > 0 || r.AsksChange || r.AsksIdentity
	}},
	byOutcome(importer.Registered), byOutcome(importer.Moved), byOutcome(importer.Corrected), byOutcome(importer.Updated),
	byOutcome(importer.Unchanged), byOutcome(importer.Refused),
	{"warnings", func(r *importer.Row) bool {
		return slices.ContainsFunc(r.Problems, func(p domain.Problem) bool { return p.Warning })
	}},
}

// rowSurvey counts a preview's rows as they come by, and keeps only those of the page.
type rowSurvey struct {
	shown  string // the group
	wanted int    // the page, from 0. The last one stands in for those beyond it

	page                     []*importer.Row
	counts                   map[string]int  // by group
	raised                   map[string]bool // by a problem's code
	asksChange, asksIdentity bool
}

func newRowSurvey(env ui.Env, shown string) *rowSurvey {
	return &rowSurvey{shown: shown, wanted: wantedPage(env), counts: map[string]int{}, raised: map[string]bool{}}
}

func (s *rowSurvey) add(r *importer.Row) error {
	s.asksChange, s.asksIdentity = s.asksChange || r.AsksChange, s.asksIdentity || r.AsksIdentity
	for _, p := range r.Problems {
		s.raised[p.Code] = true
	}
	for _, group := range rowGroups {
		if !group.has(r) {
			continue
		}
		if before := s.counts[group.name]; group.name == s.shown && before/previewPageSize <= s.wanted {
			s.page = append(s.page[:before%previewPageSize], r)
		}
		s.counts[group.name]++
	}
	return nil
}

func wantedPage(env ui.Env) int {
	query := env.URL.Query()
	n, _ := strconv.Atoi(query.Get("after") + query.Get("before"))
	return max(n, 0)
}

// pageAmong returns the page to show of some rows, and the cursors beside it, which are page numbers.
func pageAmong(env ui.Env, rows int) (n int, previous, next string) {
	if n = min(wantedPage(env), max(rows-1, 0)/previewPageSize); n > 0 {
		previous = strconv.Itoa(n - 1)
	}
	if (n+1)*previewPageSize < rows {
		next = strconv.Itoa(n + 1)
	}
	return n, previous, next
}

// pageOf cuts a list that is in memory.
func pageOf[T any](env ui.Env, all []T) (page []T, previous, next string) {
	n, previous, next := pageAmong(env, len(all))
	return all[n*previewPageSize : min((n+1)*previewPageSize, len(all))], previous, next
}

// asks reports whether a question for all rows is worth showing: it has been answered, or some row needs it.
func (v preview) asks(field string, needed bool) bool { return v.Get(field) != "" || needed }

// rowComparisons sets old beside new for a known person, and shows a new one's values as they were read.
func rowComparisons(env ui.Env, r *importer.Row) []comparison {
	n := narrator{env: env}
	switch {
	case r.Diff != nil:
		n.compareValues(*r.Diff, r.Outcome == importer.Moved)
	case r.Outcome == importer.Registered || r.AsksIdentity:
		v := r.Values
		n.show("import.known_address", n.address(r.KnownAddress(env.Today)))
		n.show("label.address", n.address(v.Address))
		n.show("label.since", env.Date(v.Since))
		n.show("label.email", v.Email)
		n.show("label.assignment", join(" · ", v.Assignment.Department, v.Assignment.PayrollGroup))
		if !v.HiredOn.IsZero() || !v.LeftOn.IsZero() {
			n.show("label.employment", periodWords(env, v.HiredOn, v.LeftOn))
		}
	}
	return n.comparisons
}

func (n *narrator) compareValues(d importer.Diff, moved bool) {
	old, now := d.Old, d.New
	if moved || old.Address.City != now.Address.City {
		n.compare("label.address", n.address(old.Address), n.address(now.Address))
	} else {
		n.compareAddresses(old.Address, now.Address)
	}
	n.show("label.since", n.env.Date(now.Since))
	n.compare("label.number", old.Number, now.Number)
	n.compare("label.name", old.Name.Full(), now.Name.Full())
	n.compare("label.email", old.Email, now.Email)
	n.compareAssignments(old.Assignment, now.Assignment)
	n.compare("label.hired_on", n.env.Date(old.HiredOn), n.env.Date(now.HiredOn))
	n.compare("label.left_on", n.env.Date(old.LeftOn), n.env.Date(now.LeftOn))
	if d.On != (civil.Date{}) {
		n.show("label.from", n.env.Date(d.On))
	}
}

func outcomeTone(o importer.Outcome) string {
	switch o {
	case importer.Registered, importer.Moved, importer.Corrected, importer.Updated:
		return "approved"
	case importer.Unchanged:
		return ""
	default:
		return "declined"
	}
}

func wordedOptions[T ~string](env ui.Env, prefix string, values ...T) (options []ui.Option) {
	for _, value := range values {
		options = append(options, ui.Option{Value: string(value), Label: env.Text(prefix + "." + string(value))})
	}
	return options
}
