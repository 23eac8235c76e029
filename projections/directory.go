package projections

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/search"
)

// Status filters people by whether they have left on the day shown.
type Status string

// The empty status means [Current], which includes people who have yet to start.
const (
	Current Status = "current"
	Left    Status = "left"
	All     Status = "all"
)

// Sort names a column to sort by. The name breaks ties.
type Sort string

// The empty sort means [ByName].
const (
	ByName       Sort = "name"
	ByNumber     Sort = "number"
	ByDepartment Sort = "department"
	ByPostalCode Sort = "postal_code"
	ByCity       Sort = "city"
	BySince      Sort = "since"
)

// countLimit keeps the count from making a large register slow.
const countLimit = 10_000

// DirectoryQuery selects from the employee list or the address list. Empty filters match everyone.
type DirectoryQuery struct {
	On         civil.Date
	KnownAt    time.Time // leaves out what was recorded later, and everyone without an address; zero for now
	Search     string
	Status     Status
	Department string
	Country    string
	Sort       Sort
	Descending bool
	Paging
}

// Entry is a person and their address on one day.
type Entry struct {
	Person          uuid.UUID
	Number          string
	Name            domain.Name
	Email           string
	Assignment      domain.Assignment
	HiredOn, LeftOn civil.Date
	HasLeft         bool
	Address         domain.Address // zero without one
	Since, Until    civil.Date     // the residence's first and last day, where known
}

// Directory is a page of the employee list or the address list.
type Directory struct {
	Page[Entry]
	Count     int  // of all pages
	CountCut  bool // there are more than Count
	Freshness Freshness
}

// Employees lists people, with or without an address.
func (r *Reader) Employees(ctx context.Context, d DirectoryQuery) (Directory, error) {
	return r.directory(ctx, d, "LEFT JOIN")
}

// Addresses lists the people who have an address on the day.
func (r *Reader) Addresses(ctx context.Context, d DirectoryQuery) (Directory, error) {
	return r.directory(ctx, d, "JOIN")
}

// AllEmployees is the whole of [Reader.Employees].
func AllEmployees(d DirectoryQuery) Listing[Entry] {
	entries, q := d.entries("LEFT JOIN")
	return entries.all("", q)
}

// AllAddresses is the whole of [Reader.Addresses].
func AllAddresses(d DirectoryQuery) Listing[Entry] {
	entries, q := d.entries("JOIN")
	all := entries.all(d.source(), q)
	all.knownAt = d.KnownAt
	return all
}

// source is the report that answers the query, or empty for the simple lists.
func (d DirectoryQuery) source() string {
	if d.KnownAt.IsZero() {
		return ""
	}
	return knownAddresses.name
}

func (d DirectoryQuery) entries(join string) (selection[Entry], query) {
	if !d.KnownAt.IsZero() {
		return d.knownEntries()
	}
	var q query
	on := q.day(d.On)
	d.narrow(&q, on)
	q.search(d.Search)
	return selectEntries("employees e "+join+" residences r ON r.person_id = e.person_id AND "+holds("r", on), d.ordering()), q
}

// narrow adds the filters. Here and below an address's columns name no table, since the past has them in e.
func (d DirectoryQuery) narrow(q *query, on string) {
	q.and(holds("e", on))
	if d.Status != All {
		q.and("e.has_left = " + q.arg(d.Status == Left))
	}
	q.filter("e.department", d.Department)
	q.filter("country", d.Country)
}

func (r *Reader) directory(ctx context.Context, d DirectoryQuery, join string) (list Directory, err error) {
	entries, q := d.entries(join)
	list.Freshness, err = r.readAnywhere(covering(ctx, d.KnownAt), d.source(), func(tx pgx.Tx) error {
		if list.Page, err = entries.read(ctx, tx, q, d.Paging); err != nil {
			return err
		}
		if list.Count = len(list.Items); list.Next == "" && d.After+d.Before == "" {
			return nil
		}
		count := fmt.Sprintf(`SELECT count(*) FROM (SELECT FROM %s%s LIMIT %d) AS counted`, entries.from, q.where(), countLimit+1)
		return tx.QueryRow(ctx, count, q.args...).Scan(&list.Count)
	})
	list.Freshness = list.Freshness.cutAt(d.KnownAt)
	list.Count, list.CountCut = min(list.Count, countLimit), list.Count > countLimit
	return list, err
}

func selectEntries(from string, order ordering) selection[Entry] {
	return selection[Entry]{
		from: from, order: order,
		columns: `e.person_id, e.number, e.given_name, e.family_name, e.email, e.department, e.payroll_group,
			e.hired_on, e.left_on, e.has_left, since, until, coalesce(street, ''), coalesce(extra, ''),
			coalesce(postal_code, ''), coalesce(city, ''), coalesce(region, ''), coalesce(country, '')`,
		targets: func(e *Entry) []any {
			a := &e.Address
			return []any{
				&e.Person, &e.Number, &e.Name.Given, &e.Name.Family, &e.Email, &e.Assignment.Department, &e.Assignment.PayrollGroup,
				(*optionalDay)(&e.HiredOn), (*optionalDay)(&e.LeftOn), &e.HasLeft, (*optionalDay)(&e.Since), (*optionalDay)(&e.Until),
				&a.Street, &a.Extra, &a.PostalCode, &a.City, &a.Region, &a.Country,
			}
		},
	}
}

var (
	byPerson = sortKey{"e.person_id", "uuid"}
	byName   = []sortKey{text("e.sort_name"), text("e.given_name"), byPerson}
)

func (d DirectoryQuery) ordering() ordering {
	first := func(key sortKey) ordering { return ordering{append([]sortKey{key}, byName...), d.Descending} }
	switch d.Sort {
	case ByNumber:
		return ordering{[]sortKey{text("e.number"), byPerson}, d.Descending}
	case ByDepartment:
		return first(text("e.department"))
	case ByPostalCode:
		return first(text("coalesce(postal_code, '')"))
	case ByCity:
		return first(text("coalesce(city, '')"))
	case BySince:
		return first(sortKey{"coalesce(since, '0001-01-01')", "date"})
	default:
		return ordering{byName, d.Descending}
	}
}

// search requires each word in the person's row or in their address's.
func (q *query) search(typed string) {
	words := search.Query(typed)
	if len(words) == 0 && strings.TrimSpace(typed) != "" {
		q.and("false") // a lone punctuation mark matches nobody
	}
	for i, word := range words {
		patterns := q.arg(word.Patterns) + "::text[]"
		q.and("(e.search LIKE ANY(" + patterns + ") OR r.search LIKE ANY(" + patterns + "))")
		// An OR across a join can use no index, so the longest word also narrows the people down.
		if i == 0 && utf8.RuneCountInString(strings.Trim(word.Patterns[0], "% ")) >= 3 {
			q.and(`e.person_id IN (
				SELECT person_id FROM employees WHERE search LIKE ANY(` + patterns + `)
				UNION ALL
				SELECT person_id FROM residences WHERE search LIKE ANY(` + patterns + `))`)
		}
	}
}
