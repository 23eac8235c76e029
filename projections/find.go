package projections

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"domicile/internal/platform/search"
)

// effort bounds the work for one page of the directory.
type effort struct {
	glance, probe int // how many rows a search reads in the list's order, at first and if that looks promising
	few, many     int // how many people it takes from the index of words, for a rare word and at most

	filtered int // how many it takes from the index of a filter, or for several words at once
	alike    int // how many residences with one value of an order are sorted by name
	// A count stops at exact, but at rough in a table of more than large rows.
	exact, rough, large int
}

var usualEffort = effort{glance: 1000, probe: 12_000, few: 1000, many: 50_000, filtered: 5000, alike: 10_000, exact: 10_000, rough: 1000, large: 100_000}

// find reads a page and its count.
func (e entries) find(ctx context.Context, tx pgx.Tx, effort effort) (list Directory, err error) {
	if list.Page, err = e.seek(ctx, tx, e.clues(), effort); err != nil {
		return Directory{}, err
	}
	list.Count, list.CountCut, err = e.count(ctx, tx, list.Page, effort)
	return list, err
}

// seek reads the page. Common words fill it from the first rows, and rare ones lead to few people, to whom
// e is then narrowed. PostgreSQL cannot tell which a word is, so seek tries both ways. Each gives the same page.
func (e *entries) seek(ctx context.Context, tx pgx.Tx, words []search.Word, effort effort) (Page[Entry], error) {
	narrowed, err := e.narrowBy(ctx, tx, e.lookups(), effort.filtered)
	if err != nil {
		return Page[Entry]{}, err
	}
	if narrowed {
		return e.among(e.people).read(ctx, tx, e.query, e.Paging)
	}
	if len(words) > 0 && e.indexed() {
		if page, err := e.probe(ctx, tx, e.ordering(), effort); err != nil || e.hasMore(page) {
			return page, err
		}
	}
	if len(words) == 0 && e.followsAddresses() {
		if page, right, err := e.probeByAddress(ctx, tx, effort); err != nil || right {
			return page, err
		}
	}
	if err := e.narrowToWords(ctx, tx, words, effort); err != nil {
		return Page[Entry]{}, err
	}
	return e.among(e.people).read(ctx, tx, e.query, e.Paging)
}

// hasMore says whether a match was found beyond the page, in the direction of reading.
func (e entries) hasMore(page Page[Entry]) bool {
	return e.backwards() && page.Previous != "" || !e.backwards() && page.Next != ""
}

// probe looks only at the next rows in an order that an index has, and in which the matches are as in the list's.
// Its page is the right one if it has more.
func (e entries) probe(ctx context.Context, tx pgx.Tx, order ordering, effort effort) (Page[Entry], error) {
	cursor, err := e.ordering().cursorOf(e.Paging)
	if err != nil {
		return Page[Entry]{}, err
	}
	next := order.past(query{args: slices.Clip(e.args)}, cursor, e.backwards())
	among := func(rows int) (Page[Entry], error) {
		window := fmt.Sprintf(`(SELECT * FROM %s e%s ORDER BY %s LIMIT %d)`, e.people, next.where(), order.sql(e.backwards()), rows)
		return e.among(window).read(ctx, tx, query{e.conditions, next.args}, e.Paging)
	}
	page, err := among(effort.glance)
	if err == nil && !e.hasMore(page) && len(page.Items)*effort.probe > e.size()*effort.glance {
		return among(effort.probe)
	}
	return page, err
}

// peopleWith looks up those who have a word in one of their rows on the day, or in an alias. Some may come twice.
func (e entries) peopleWith(word search.Word) lookup {
	var q query
	sql := e.having(&q, "search"+q.like(word), e.searched)
	return lookup{sql, q.args}
}

// peopleAt looks up those whose residence has all the words, and those who have any of them elsewhere.
// For a street and a house number they are few, however common each is.
func (e entries) peopleAt(words []search.Word) lookup {
	var (
		q   query
		has []string
	)
	for _, word := range words {
		has = append(has, "search"+q.like(word))
	}
	others := slices.DeleteFunc(slices.Clone(e.searched), func(table string) bool { return table == residences.Table })
	sql := e.having(&q, "("+strings.Join(has, " OR ")+")", others)
	sql += " UNION ALL SELECT person_id FROM residences t WHERE " + holds("t", q.day(e.On)) + " AND " + strings.Join(has, " AND ")
	return lookup{sql, q.args}
}

// having selects the people for whom a condition holds of an alias, or of their row of the day in one of some tables.
func (e entries) having(q *query, condition string, tables []string) (sql string) {
	where := " t WHERE " + holds("t", q.day(e.On)) + " AND " + condition
	for _, table := range tables {
		sql += "SELECT person_id FROM " + table + where + " UNION ALL "
	}
	return sql + "SELECT person_id FROM aliases WHERE " + condition
}

// somePeople returns up to limit of the ids that a query selects.
func somePeople(ctx context.Context, tx pgx.Tx, sql string, args []any, limit int) ([][16]byte, error) {
	// MATERIALIZED hides the limit from the planner, which would hope to reach it soon without the index.
	rows, _ := tx.Query(ctx, fmt.Sprintf(`WITH found AS MATERIALIZED (%s) SELECT * FROM found LIMIT %d`, sql, limit), args...)
	people, err := pgx.CollectRows(rows, pgx.RowTo[[16]byte])
	if err != nil {
		return nil, fmt.Errorf("look people up: %w", err)
	}
	return people, nil
}

// narrowToWords keeps only the people to whom the index of words leads, unless they are too many.
func (e *entries) narrowToWords(ctx context.Context, tx pgx.Tx, words []search.Word, effort effort) error {
	words = slices.DeleteFunc(slices.Clone(words), func(word search.Word) bool { return word.Email != "" }) // no index has a domain
	var each, together []lookup
	for _, word := range words {
		each = append(each, e.peopleWith(word))
	}
	if len(words) > 1 {
		if e.KnownAt.IsZero() {
			together = []lookup{e.peopleAt(words)}
		}
		if narrowed, err := e.narrowBy(ctx, tx, together, effort.filtered); err != nil || narrowed {
			return err
		}
		if narrowed, err := e.narrowBy(ctx, tx, each, effort.few); err != nil || narrowed {
			return err
		}
	}
	_, err := e.narrowBy(ctx, tx, each, effort.many)
	return err
}

// narrowBy keeps only the people of the first lookup that finds no more than limit, and says whether one did.
func (e *entries) narrowBy(ctx context.Context, tx pgx.Tx, lookups []lookup, limit int) (bool, error) {
	for _, lookup := range lookups {
		people, err := somePeople(ctx, tx, lookup.sql, lookup.args, limit+1)
		if err != nil {
			return false, err
		}
		if len(people) <= limit {
			e.keep(people)
			return true, nil
		}
	}
	return false, nil
}

// rowOf is the day's row e of the person with an id. OFFSET stops the planner from walking the whole list for them.
func (e entries) rowOf(q *query, person string) string {
	return `LATERAL (SELECT * FROM ` + e.table + ` e WHERE person_id = ` + person + ` AND ` + holds("e", q.day(e.On)) + ` OFFSET 0) e`
}

// keep has the people fetched by key.
func (e *entries) keep(people [][16]byte) {
	e.query = e.fork()
	rows := `SELECT e.* FROM (SELECT DISTINCT unnest(` + e.arg(people) + `::uuid[]) AS id ORDER BY 1) AS found, ` + e.rowOf(&e.query, "id")
	if e.indexed() { // sorted first, just one page of them need be joined to addresses
		rows += " ORDER BY " + e.ordering().sql(e.backwards())
	}
	e.people = "(" + rows + ")"
}

// findsPerson is the condition that each typed word is in one of the search columns, or in an alias or the e-mail
// address of the person e. With an instant, only the aliases known by then count.
func (q *query) findsPerson(typed string, knownAt time.Time, columns ...string) string {
	return q.finds(typed, func() string { return q.aliasesKnownAt(knownAt) }, columns...)
}

// finds takes, in place of the aliases, any rows with a person_id and a search. They are asked for only if there is a word.
func (q *query) finds(typed string, others func() string, columns ...string) string {
	if strings.TrimSpace(typed) == "" {
		return "true"
	}
	var conditions []string
	for _, word := range search.Query(typed) {
		like := q.like(word)
		places := strings.Join(columns, like+" OR ") + like
		if word.Email != "" {
			places += " OR " + q.hasEmail(word)
		}
		conditions = append(conditions, "("+places+" OR EXISTS (SELECT FROM "+others()+
			" o WHERE o.person_id = e.person_id AND o.search"+like+"))")
	}
	return cmp.Or(strings.Join(conditions, " AND "), "false") // a lone punctuation mark matches nobody
}

func (q *query) like(word search.Word) string {
	return " LIKE ANY(" + q.arg(word.Patterns) + "::text[])"
}

func (q *query) hasEmail(word search.Word) string {
	return "strpos(lower(e.email), lower(" + q.arg(word.Email) + ")) > 0"
}
