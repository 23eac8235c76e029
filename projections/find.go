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
	// How many people it takes from the index of words: without trying a further word, for one word of several, and at most.
	few, some, many int

	filtered int // how many it takes from the index of a filter
	alike    int // how many residences with one value of an order are sorted by name
	// A count stops at exact, but at rough in a table of more than large rows.
	exact, rough, large int
}

var usualEffort = effort{
	glance: 1000, probe: 12_000, few: 1000, some: 20_000, many: 50_000, filtered: 5000, alike: 10_000,
	exact: 10_000, rough: 1000, large: 100_000,
}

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
	for _, lookup := range e.lookups() {
		people, err := somePeople(ctx, tx, lookup.sql, lookup.args, effort.filtered+1)
		if err != nil {
			return Page[Entry]{}, err
		}
		if len(people) <= effort.filtered {
			e.keep(people)
			return e.among(e.people).read(ctx, tx, e.query, e.Paging)
		}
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
	if err := e.narrowTo(ctx, tx, words, effort); err != nil {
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

// peopleWith returns up to limit people who have a word in one of their rows on the day, or in an alias. Some may come twice.
func (e entries) peopleWith(ctx context.Context, tx pgx.Tx, word search.Word, limit int) ([][16]byte, error) {
	var (
		q     query
		parts []string
	)
	has := "search" + q.like(word)
	q.and(holds("t", q.day(e.On)) + " AND " + has)
	for _, table := range e.searched {
		parts = append(parts, "SELECT person_id FROM "+table+" t"+q.where())
	}
	parts = append(parts, "SELECT person_id FROM aliases WHERE "+has)
	return somePeople(ctx, tx, strings.Join(parts, " UNION ALL "), q.args, limit)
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

// narrowTo keeps only the people who have the rarest of the words, unless they are too many.
// Asking the index costs much however few it finds, so no word is asked for twice unless all are common.
func (e *entries) narrowTo(ctx context.Context, tx pgx.Tx, words []search.Word, effort effort) error {
	words = slices.DeleteFunc(slices.Clone(words), func(word search.Word) bool { return word.Email != "" }) // no index has a domain
	limits := []int{effort.many}
	if len(words) > 1 {
		limits = []int{effort.some, effort.many}
	}
	for _, limit := range limits {
		var fewest [][16]byte
		found := false
		for _, word := range words {
			people, err := e.peopleWith(ctx, tx, word, limit+1)
			if err != nil {
				return err
			}
			if len(people) <= limit {
				fewest, found, limit = people, true, len(people)/4 // only a far rarer word is worth the look
			}
			if found && len(fewest) <= effort.few {
				break
			}
		}
		if found {
			e.keep(fewest)
			return nil
		}
	}
	return nil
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
