package people

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// directory is what the employee list and the address list have in common.
type directory struct {
	*lists.Filters
	projections.Directory
	query projections.DirectoryQuery
}

func (s server) people(w http.ResponseWriter, r *http.Request) error {
	return s.directory(w, r, peopleQuery, s.Reader.Employees, peoplePage)
}

func (s server) addresses(w http.ResponseWriter, r *http.Request) error {
	return s.directory(w, r, addressesQuery, s.Reader.Addresses, addressesPage)
}

func (s server) directory(w http.ResponseWriter, r *http.Request, query func(*lists.Filters) projections.DirectoryQuery,
	read func(context.Context, projections.DirectoryQuery) (projections.Directory, error), shown func(directory) templ.Component,
) error {
	f, err := lists.Read(r, s.Reader)
	if err != nil {
		return err
	}
	d := directory{Filters: f, query: query(f)}
	if f.Valid() && !d.query.KnownAt.IsZero() {
		if f.Choices, err = s.Reader.KnownChoices(r.Context()); err != nil {
			return err
		}
	}
	if f.Valid() {
		if d.Directory, err = read(page.ToShow(r), d.query); err != nil {
			return err
		}
	}
	return page.Render(w, r, f.Status(), shown(d))
}

func peopleQuery(f *lists.Filters) projections.DirectoryQuery {
	return projections.DirectoryQuery{
		On:         f.Env.Today,
		Today:      f.Env.Today,
		Search:     f.Search(),
		Status:     lists.OneOf(f, "status", projections.Current, projections.Left, projections.All),
		Department: f.Get("department"),
		Country:    f.Country(),
		Sort: cmp.Or(lists.OneOf(f, "sort", projections.ByName, projections.ByNumber, projections.ByDepartment,
			projections.ByPostalCode, projections.ByCity, projections.BySince), projections.ByName),
		Descending: lists.OneOf(f, "order", "asc", "desc") == "desc",
		Paging:     f.Paging(),
	}
}

func addressesQuery(f *lists.Filters) projections.DirectoryQuery {
	query, at := peopleQuery(f), f.Viewpoint()
	query.On, query.KnownAt = at.On, at.KnownAt
	return query
}

func (d directory) at() lists.Viewpoint {
	return lists.Viewpoint{Filters: d.Filters, On: d.query.On, KnownAt: d.query.KnownAt}
}

// stampKind makes a list that the worker is still adding to refresh by itself.
func (d directory) stampKind() string {
	if d.query.KnownAt.IsZero() || d.Freshness.Final {
		return "list"
	}
	return "report"
}

func (d directory) count(list string) string {
	day := d.Env.Date(d.query.On)
	if d.CountCut {
		return d.Env.Text(list+".count_cut", "Count", d.Env.Number(d.Count), "Day", day)
	}
	return d.Env.Count(list+".count", d.Count, "Day", day)
}

func (d directory) statusOptions() []ui.Option {
	return []ui.Option{
		{Label: d.Env.Text("filter.status.current")},
		{Value: string(projections.Left), Label: d.Env.Text("filter.status.left")},
		{Value: string(projections.All), Label: d.Env.Text("filter.status.all")},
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
	return d.Env.Here("sort", string(sort), "order", order, "after", "", "before", "")
}

func exportPeople(f *lists.Filters) exporter.List { return exporter.People(peopleQuery(f)) }

func exportAddresses(f *lists.Filters) exporter.List { return exporter.Addresses(addressesQuery(f)) }
