package projections

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"domicile/internal/access"
)

// An order by a part of the address goes on by name, and no index spans both tables. But an index on that part alone
// says which of its values come next, and only the people who have those need be sorted.

// addressOrders has what each such index is on.
var addressOrders = map[Sort]string{ByPostalCode: "postal_code", ByCity: "city", BySince: "coalesce(since, '0001-01-01')"}

// followsAddresses says whether the list has such an order, and nobody without an address, to whom no index leads.
func (e entries) followsAddresses() bool {
	housed := e.narrowing().HasAddress
	return !e.indexed() && e.KnownAt.IsZero() && (!e.takesUnhoused() || housed != nil && *housed)
}

func (e entries) takesUnhoused() bool { return strings.HasPrefix(e.join, "LEFT") }

// probeByAddress looks only at the people of the next few values, and says whether that was enough for the right page.
func (e entries) probeByAddress(ctx context.Context, tx pgx.Tx, effort effort) (page Page[Entry], right bool, _ error) {
	if few, err := e.ofSmallUnit(ctx, tx, effort.filtered); err != nil || few {
		return page, false, err
	}
	for _, rows := range []int{2 * (e.size() + 1), 1 + effort.alike/4} { // the second is for a filter that few pass
		next, err := e.nextValues(ctx, tx, rows)
		if err != nil {
			return page, false, err
		}
		crowded, err := e.crowded(ctx, tx, next, effort.alike)
		if err != nil {
			return page, false, err
		}
		if crowded { // if that is for the first value, the first names fill the page
			e.query = e.fork()
			e.and(e.within(&e.query, e.ordering().keys[0].sql, valueRange{next.first, next.first}))
			page, err = e.probe(ctx, tx, ordering{byName, e.Descending}, effort)
			return page, e.hasMore(page), err
		}
		if page, err = e.readWithin(ctx, tx, next); err != nil || e.hasMore(page) || next.last == nil {
			return page, true, err
		}
	}
	return page, false, nil
}

// ofSmallUnit says whether a scope or a department leaves at most limit people. They are sorted sooner than found among the rest.
func (e entries) ofSmallUnit(ctx context.Context, tx pgx.Tx, limit int) (bool, error) {
	if e.Department == "" && !access.In(ctx).Scoped() {
		return false, nil
	}
	var q query
	q.and(holds("e", q.day(e.On)))
	q.filter("e.department", e.Department)
	_, more, err := countUpTo(ctx, tx, e.people+" e", q, limit)
	return !more, err
}

// valueRange is some values of the order's first key, in the direction of reading. A nil end is open.
type valueRange struct{ first, last *string }

// nextValues goes from the page's cursor to the value that is some rows beyond it.
func (e entries) nextValues(ctx context.Context, tx pgx.Tx, rows int) (next valueRange, _ error) {
	order := e.ordering()
	cursor, err := order.cursorOf(e.Paging)
	if err != nil {
		return next, err
	}
	var q query
	ahead, direction := " IS NOT NULL", order.direction(e.backwards())
	if cursor != nil {
		ahead, next.first = order.beyond(e.backwards())+order.keys[0].arg(&q, cursor[0]), &cursor[0]
	}
	homes := e.homes(&q, fmt.Sprintf("%[1]s%[2]s ORDER BY %[1]s%[3]s LIMIT %[4]d", addressOrders[e.Sort], ahead, direction, rows))
	found, _ := tx.Query(ctx, fmt.Sprintf("SELECT value::text AS written FROM %s WHERE value%s ORDER BY value%s LIMIT %d", homes, ahead, direction, rows), q.args...)
	values, err := pgx.CollectRows(found, pgx.RowTo[string])
	if err != nil {
		return next, e.explain(fmt.Errorf("read which addresses come next: %w", err))
	}
	if cursor == nil && len(values) > 0 {
		next.first = &values[0]
	}
	if len(values) == rows {
		next.last = &values[rows-1]
	}
	return next, nil
}

// crowded says whether more than limit residences, of any day, have one of some values. Their index alone can tell.
func (e entries) crowded(ctx context.Context, tx pgx.Tx, values valueRange, limit int) (crowded bool, _ error) {
	var q query
	column := addressOrders[e.Sort]
	sql := fmt.Sprintf(`SELECT EXISTS (SELECT FROM residences WHERE %s ORDER BY %s OFFSET %d LIMIT 1)`, e.within(&q, column, values), column, limit)
	if err := tx.QueryRow(ctx, sql, q.args...).Scan(&crowded); err != nil {
		return false, fmt.Errorf("count the addresses that come next: %w", err)
	}
	return crowded, nil
}

// readWithin reads the page from the people who have one of some values. Sorted first, just one page of them need be joined to addresses.
func (e entries) readWithin(ctx context.Context, tx pgx.Tx, values valueRange) (Page[Entry], error) {
	q, order := e.fork(), e.ordering()
	order.keys = slices.Clone(order.keys)
	order.keys[0].sql = "value"
	people := fmt.Sprintf(`(SELECT e.*, value FROM %s, %s WHERE %s ORDER BY %s)`,
		e.homes(&q, e.within(&q, addressOrders[e.Sort], values)), e.rowOf(&q, "homes.person_id"), e.within(&q, "value", values), order.sql(e.backwards()))
	return e.selectEntries(people+" e "+e.join, order).read(ctx, tx, q, e.Paging)
}

// within is the condition that a column has one of some values.
func (e entries) within(q *query, column string, values valueRange) string {
	key, least, greatest, condition := e.ordering().keys[0], values.first, values.last, "true"
	if e.Descending != e.backwards() {
		least, greatest = greatest, least
	}
	if least != nil {
		condition += " AND " + column + " >= " + key.arg(q, *least)
	}
	if greatest != nil {
		condition += " AND " + column + " <= " + key.arg(q, *greatest)
	}
	return condition
}

// homes has a person_id and the value of the order's first key for those residences of the day that a condition picks,
// and for everyone whose address is withheld. They sort as if they had none.
func (e entries) homes(q *query, picked string) string {
	return fmt.Sprintf(`(
		(SELECT person_id, %[1]s AS value FROM residences r WHERE %[2]s AND %[3]s)
		UNION ALL SELECT DISTINCT w.person_id, %[4]s FROM withheld_people w LEFT JOIN residences r ON false) AS homes`,
		addressOrders[e.Sort], holds("r", q.day(e.On)), picked, e.ordering().keys[0].sql)
}
