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

// rowsIn returns none for a name that is no group's.
func (v preview) rowsIn(name string) (rows []*importer.Row) {
	if i := slices.IndexFunc(rowGroups, func(g rowGroup) bool { return g.name == name }); i >= 0 {
		for _, r := range v.Rows {
			if rowGroups[i].has(r) {
				rows = append(rows, r)
			}
		}
	}
	return rows
}

// pageOf cuts a list that is in memory. Its cursors are page numbers.
func pageOf[T any](env ui.Env, all []T) (page []T, previous, next string) {
	query := env.URL.Query()
	n, _ := strconv.Atoi(query.Get("after") + query.Get("before"))
	n = min(max(n, 0), max(len(all)-1, 0)/previewPageSize)
	if n > 0 {
		previous = strconv.Itoa(n - 1)
	}
	if (n+1)*previewPageSize < len(all) {
		next = strconv.Itoa(n + 1)
	}
	return all[n*previewPageSize : min((n+1)*previewPageSize, len(all))], previous, next
}

// asks reports whether a question for all rows is worth showing: it has been answered, or some row needs it.
func (v preview) asks(field string, needs func(*importer.Row) bool) bool {
	return v.Get(field) != "" || slices.ContainsFunc(v.Rows, needs)
}

func raises(code string) func(*importer.Row) bool {
	return func(r *importer.Row) bool {
		return slices.ContainsFunc(r.Problems, func(p domain.Problem) bool { return p.Code == code })
	}
}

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
