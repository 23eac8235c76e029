package directory

import (
	"context"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"domicile/internal/listing"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
)

// directory is what the employee list and the address list have in common.
type directory struct {
	*lists.Filters
	projections.Directory
	query   projections.DirectoryQuery
	columns []listing.PageColumn // those shown
}

func directoryOf(list listing.About, f *lists.Filters, query projections.DirectoryQuery) directory {
	columns := slices.DeleteFunc(list.PageColumns(f.Env.Facts(), f.Chosen), func(c listing.PageColumn) bool {
		return !c.Shown || f.Env.User.Access.NoAddresses && c.OfAddress()
	})
	return directory{Filters: f, query: query, columns: columns}
}

func (s server) people(w http.ResponseWriter, r *http.Request, f *lists.Filters, query projections.DirectoryQuery) error {
	return s.directory(w, r, directoryOf(listing.People.About, f, query), s.Reader.Employees, peoplePage)
}

func (s server) addresses(w http.ResponseWriter, r *http.Request, f *lists.Filters, query projections.DirectoryQuery) error {
	return s.directory(w, r, directoryOf(listing.Addresses.About, f, query), s.Reader.Addresses, addressesPage)
}

func (s server) directory(w http.ResponseWriter, r *http.Request, d directory,
	read func(context.Context, projections.DirectoryQuery) (projections.Directory, error), view func(directory) templ.Component,
) (err error) {
	if d.Valid() && !d.query.KnownAt.IsZero() {
		if d.Choices, err = s.Reader.KnownChoices(r.Context()); err != nil {
			return err
		}
	}
	if d.Valid() {
		if d.Directory, err = read(page.ToShow(r), d.query); err != nil {
			return err
		}
	}
	return page.Render(w, r, d.Status(), view(d))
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
	return page.CountWords(d.Env, list, d.Directory, d.query.On)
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
