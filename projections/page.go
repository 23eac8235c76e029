package projections

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"domicile/internal/access"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// ErrBadCursor means that a cursor is not one that this list handed out.
var ErrBadCursor = errors.New("the cursor does not belong to this list")

// Paging picks a page. The zero value is the first 50 rows.
type Paging struct {
	After, Before string // a page's Next or Previous
	Limit         int
}

func (p Paging) size() int       { return cmp.Or(max(p.Limit, 0), 50) }
func (p Paging) cursor() string  { return cmp.Or(p.Before, p.After) }
func (p Paging) backwards() bool { return p.Before != "" }

// Page is part of a list. Paging is by key, so a deep page costs what the first does, and
// changes between two pages neither repeat nor hide the rows that they did not touch.
type Page[T any] struct {
	Items          []T
	Next, Previous string // empty at the ends
}

// ordering is a list's sort keys. Together they must be unique.
type ordering struct {
	keys       []sortKey
	descending bool
}

// sql is what follows ORDER BY.
func (o ordering) sql(backwards bool) string {
	direction := " ASC"
	if o.descending != backwards {
		direction = " DESC"
	}
	sorted := make([]string, len(o.keys))
	for i, key := range o.keys {
		sorted[i] = key.sql + direction
	}
	return strings.Join(sorted, ", ")
}

// beyond compares the rows that come after a cursor with it.
func (o ordering) beyond(backwards bool) string {
	if o.descending != backwards {
		return " < "
	}
	return " > "
}

type sortKey struct{ sql, sqlType string }

func text(sql string) sortKey { return sortKey{sql, "text"} }

// selection is a paged query, but for its conditions.
type selection[T any] struct {
	columns string
	targets func(*T) []any // where the columns go
	from    string
	order   ordering
	// lives says whose address a row has, and may mark the row if that is withheld. It is nil for rows without an address.
	lives func(row *T, in *access.Tx) uuid.UUID
}

// show notes the protected addresses among some rows, for the log of who looked.
func (s selection[T]) show(tx pgx.Tx, rows []T) {
	for i := 0; s.lives != nil && i < len(rows); i++ {
		guarded(tx).Show(s.lives(&rows[i], guarded(tx)))
	}
}

// from narrows a query down to the rows past a page's cursor.
func (o ordering) from(q query, paging Paging) (query, error) {
	cursor := paging.cursor()
	if cursor == "" {
		return q, nil
	}
	values, err := decodeCursor(cursor, len(o.keys))
	if err != nil {
		return query{}, err
	}
	q = q.fork()
	var keys, bounds []string
	for i, key := range o.keys {
		keys, bounds = append(keys, key.sql), append(bounds, q.arg(values[i])+"::text::"+key.sqlType)
	}
	q.and("(" + strings.Join(keys, ", ") + ")" + o.beyond(paging.backwards()) + "(" + strings.Join(bounds, ", ") + ")")
	return q, nil
}

func (s selection[T]) read(ctx context.Context, tx pgx.Tx, q query, paging Paging) (Page[T], error) {
	q, err := s.order.from(q, paging)
	if err != nil {
		return Page[T]{}, err
	}
	var asText []string
	for _, key := range s.order.keys {
		asText = append(asText, "("+key.sql+`)::text COLLATE "C"`)
	}

	var cursors []string
	rows, _ := tx.Query(ctx, fmt.Sprintf("SELECT %s, json_build_array(%s)::text FROM %s%s ORDER BY %s LIMIT %d",
		s.columns, strings.Join(asText, ", "), s.from, q.where(), s.order.sql(paging.backwards()), paging.size()+1), q.args...)
	items, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (item T, err error) {
		var key []byte
		err = row.Scan(append(s.targets(&item), &key)...)
		cursors = append(cursors, base64.RawURLEncoding.EncodeToString(key))
		return item, err
	})
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && paging.cursor() != "" && strings.HasPrefix(failure.Code, "22") {
		return Page[T]{}, ErrBadCursor // a data exception: a key is not of its type
	} else if err != nil {
		return Page[T]{}, fmt.Errorf("read a page: %w", err)
	}
	page := pageOf(items, cursors, paging.size(), paging)
	s.show(tx, page.Items)
	return page, nil
}

// pageOf takes up to one item more than the limit, in the order in which they were read.
func pageOf[T any](items []T, cursors []string, limit int, paging Paging) Page[T] {
	page := Page[T]{Items: items[:min(limit, len(items))]}
	if len(items) > limit {
		page.Next = cursors[limit-1]
	}
	if paging.cursor() != "" && len(items) > 0 {
		page.Previous = cursors[0]
	}
	if paging.backwards() {
		slices.Reverse(page.Items)
		page.Next, page.Previous = page.Previous, page.Next
	}
	return page
}

// readOne returns the row that the conditions pick, or [ErrNotFound].
func (s selection[T]) readOne(ctx context.Context, tx pgx.Tx, q query) (T, error) {
	return only(s.read(ctx, tx, q, Paging{Limit: 1}))
}

func only[T any](page Page[T], err error) (item T, _ error) {
	if err != nil {
		return item, err
	}
	if len(page.Items) == 0 {
		return item, ErrNotFound
	}
	return page.Items[0], nil
}

func decodeCursor(cursor string, keys int) ([]string, error) {
	var values []string
	data, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || json.Unmarshal(data, &values) != nil || len(values) != keys {
		return nil, ErrBadCursor
	}
	return values, nil
}
