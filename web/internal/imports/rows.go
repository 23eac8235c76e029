package imports

import (
	"slices"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/importer"
	"domicile/web/internal/history"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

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
	return &rowSurvey{shown: shown, wanted: lists.WantedPage(env), counts: map[string]int{}, raised: map[string]bool{}}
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
		if before := s.counts[group.name]; group.name == s.shown && before/lists.PreviewPageSize <= s.wanted {
			s.page = append(s.page[:before%lists.PreviewPageSize], r)
		}
		s.counts[group.name]++
	}
	return nil
}

// asks reports whether a question for all rows is worth showing: it has been answered, or some row needs it.
func (v preview) asks(field string, needed bool) bool { return v.Get(field) != "" || needed }

// rowComparisons sets old beside new for a known person, and shows a new one's values as they were read.
func rowComparisons(env ui.Env, r *importer.Row) []history.Comparison {
	n := history.Narrator{Env: env}
	switch {
	case r.Diff != nil:
		compareValues(&n, *r.Diff, r.Outcome == importer.Moved)
	case r.Outcome == importer.Registered || r.AsksIdentity:
		v := r.Values
		n.Show("import.known_address", n.Address(r.KnownAddress(env.Today)))
		n.Show("label.address", n.Address(v.Address))
		n.Show("label.since", env.Date(v.Since))
		n.Show("label.postal_address", n.PostalAddress(v.Postal))
		n.ShowFacts(v.Details)
		if !v.HiredOn.IsZero() || !v.LeftOn.IsZero() {
			n.Show("label.employment", page.PeriodWords(env, v.HiredOn, v.LeftOn))
		}
	}
	return append(n.Comparisons, withheld(env, r)...)
}

// withheld marks the differences that the import will not store. A refused row stores none, and says so itself.
func withheld(env ui.Env, r *importer.Row) []history.Comparison {
	n := history.Narrator{Env: env}
	compareValues(&n, r.Withheld, false)
	if r.Outcome != importer.Refused {
		for i, c := range n.Comparisons {
			n.Comparisons[i].Label = env.Text("import.withheld", "Label", c.Label)
		}
	}
	return n.Comparisons
}

func compareValues(n *history.Narrator, d importer.Diff, moved bool) {
	old, now := d.Old, d.New
	if moved || old.Address.City != now.Address.City {
		n.Compare("label.address", n.Address(old.Address), n.Address(now.Address))
	} else {
		n.CompareAddresses(old.Address, now.Address)
	}
	n.Show("label.since", n.Env.Date(now.Since))
	n.Compare("label.postal_address", n.PostalAddress(old.Postal), n.PostalAddress(now.Postal))
	n.Compare("label.name", old.Name.Full(), now.Name.Full())
	n.CompareFacts(old.Details, now.Details, domain.Alone, domain.InParticulars, domain.InAssignment)
	n.Compare("label.hired_on", n.Env.Date(old.HiredOn), n.Env.Date(now.HiredOn))
	n.Compare("label.left_on", n.Env.Date(old.LeftOn), n.Env.Date(now.LeftOn))
	if d.On != (civil.Date{}) {
		n.Show("label.from", n.Env.Date(d.On))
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
