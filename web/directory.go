package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"domicile/projections"
	"domicile/web/ui"
)

// directory is what the employee list and the address list have in common.
type directory struct {
	*filters
	projections.Directory
	query projections.DirectoryQuery
}

func (s *server) people(w http.ResponseWriter, r *http.Request) error {
	return s.directory(w, r, (*filters).peopleQuery, s.reader.Employees, peoplePage)
}

func (s *server) addresses(w http.ResponseWriter, r *http.Request) error {
	return s.directory(w, r, (*filters).addressesQuery, s.reader.Addresses, addressesPage)
}

func (s *server) directory(w http.ResponseWriter, r *http.Request, query func(*filters) projections.DirectoryQuery,
	read func(context.Context, projections.DirectoryQuery) (projections.Directory, error), page func(directory) templ.Component,
) error {
	f, err := s.filters(r)
	if err != nil {
		return err
	}
	d := directory{filters: f, query: query(f)}
	if f.valid() && !d.query.KnownAt.IsZero() {
		if f.choices, err = s.reader.KnownChoices(r.Context()); err != nil {
			return err
		}
	}
	if f.valid() {
		if d.Directory, err = read(toShow(r), d.query); err != nil {
			return err
		}
	}
	return render(w, r, f.status(), page(d))
}

func (f *filters) peopleQuery() projections.DirectoryQuery {
	return projections.DirectoryQuery{
		On:         f.env.Today,
		Today:      f.env.Today,
		Search:     f.search(),
		Status:     oneOf(f, "status", projections.Current, projections.Left, projections.All),
		Department: f.Get("department"),
		Country:    f.country(),
		Sort: cmp.Or(oneOf(f, "sort", projections.ByName, projections.ByNumber, projections.ByDepartment,
			projections.ByPostalCode, projections.ByCity, projections.BySince), projections.ByName),
		Descending: oneOf(f, "order", "asc", "desc") == "desc",
		Paging:     f.paging(),
	}
}

func (f *filters) addressesQuery() projections.DirectoryQuery {
	query, at := f.peopleQuery(), f.viewpoint()
	query.On, query.KnownAt = at.on, at.knownAt
	return query
}

func (d directory) at() viewpoint { return viewpoint{d.filters, d.query.On, d.query.KnownAt} }

// stampKind makes a list that the worker is still adding to refresh by itself.
func (d directory) stampKind() string {
	if d.query.KnownAt.IsZero() || d.Freshness.Final {
		return "list"
	}
	return "report"
}

func (d directory) count(list string) string {
	day := d.env.Date(d.query.On)
	if d.CountCut {
		return d.env.Text(list+".count_cut", "Count", d.env.Number(d.Count), "Day", day)
	}
	return d.env.Count(list+".count", d.Count, "Day", day)
}

func (d directory) statusOptions() []ui.Option {
	return []ui.Option{
		{Label: d.env.Text("filter.status.current")},
		{Value: string(projections.Left), Label: d.env.Text("filter.status.left")},
		{Value: string(projections.All), Label: d.env.Text("filter.status.all")},
	}
}

// order says how the list is sorted if it is by one of these, as aria-sort does.
func (d directory) order(sorts ...projections.Sort) string {
	switch {
	case !slices.Contains(sorts, d.query.Sort):
		return "none"
	case d.query.Descending:
		return "descending"
	default:
		return "ascending"
	}
}

// sortURL sorts by a column from the first page, or turns its order round.
func (d directory) sortURL(sort projections.Sort) string {
	order := ""
	if d.order(sort) == "ascending" {
		order = "desc"
	}
	return d.env.Here("sort", string(sort), "order", order, "after", "", "before", "")
}
