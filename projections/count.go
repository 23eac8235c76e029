package projections

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"domicile/internal/access"
	"domicile/internal/platform/search"
)

// count says how many rows the list has, of which page is one.
func (e entries) count(ctx context.Context, tx pgx.Tx, page Page[Entry], effort effort) (count int, cut bool, _ error) {
	if page.Next == "" && e.cursor() == "" { // the only page
		return len(page.Items), false, nil
	}
	limit, large, err := effort.countLimit(ctx, tx, e.table)
	if err != nil {
		return 0, false, err
	}
	searches := len(search.Query(e.Search)) > 0
	if large && searches && e.hasMore(page) {
		return len(page.Items), true, nil // counting would take longer than finding
	}
	if !large && e.isAllAddresses(access.In(ctx)) {
		if more, err := e.surelyHousesMore(ctx, tx, limit); err != nil || more {
			return limit, true, err
		}
	}
	if !e.byAddress() && !searches && e.takesUnhoused() {
		e.join = "" // which cannot change the count
	}
	return countUpTo(ctx, tx, e.among(e.people).from, e.query, limit)
}

// isAllAddresses says whether the list is that of everybody's addresses, with no filter but the usual status.
func (e entries) isAllAddresses(sight access.Sight) bool {
	plain := DirectoryQuery{On: e.On, Today: e.Today}.entries(sight, "JOIN")
	return sight.SeesEveryone() && e.Status != Left && e.join == plain.join && slices.Equal(e.conditions, plain.conditions)
}

// surelyHousesMore spares that list the join, which is most of its page's time: it lacks only leavers, so if the day has
// more than limit residences even without one for each row with a last day of employment, the list has too.
func (e entries) surelyHousesMore(ctx context.Context, tx pgx.Tx, limit int) (more bool, _ error) {
	var q query
	sql := fmt.Sprintf(`
		SELECT reltuples > %[1]d AND EXISTS (
			SELECT FROM residences r WHERE %[2]s OFFSET %[1]d + (SELECT count(*) FROM employees WHERE left_on IS NOT NULL))
		FROM pg_class WHERE oid = 'residences'::regclass`, limit, holds("r", q.day(e.On)))
	if err := tx.QueryRow(ctx, sql, q.args...).Scan(&more); err != nil {
		return false, fmt.Errorf("count the residences: %w", err)
	}
	return more, nil
}

// countLimit says where a count stops in a register with this table of people.
// The benchmarks set domicile.large_register, so that two sizes do the same work.
func (e effort) countLimit(ctx context.Context, tx pgx.Tx, table string) (limit int, large bool, _ error) {
	const sql = `
		SELECT reltuples > $2::int OR current_setting('domicile.large_register', true) IS NOT DISTINCT FROM 'on'
		FROM pg_class WHERE oid = $1::text::regclass`
	if err := tx.QueryRow(ctx, sql, table, e.large).Scan(&large); err != nil {
		return 0, false, fmt.Errorf("read the size of %s: %w", table, err)
	}
	if large {
		return e.rough, true, nil
	}
	return e.exact, false, nil
}

func countUpTo(ctx context.Context, tx pgx.Tx, from string, q query, limit int) (count int, cut bool, _ error) {
	sql := fmt.Sprintf(`SELECT count(*) FROM (SELECT FROM %s%s LIMIT %d) AS counted`, from, q.where(), limit+1)
	var batch pgx.Batch
	batch.Queue(`SET LOCAL max_parallel_workers_per_gather = 0`) // starting them takes longer than counting so few
	batch.Queue(sql, q.args...).QueryRow(func(row pgx.Row) error { return row.Scan(&count) })
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return 0, false, fmt.Errorf("count a list: %w", err)
	}
	return min(count, limit), count > limit, nil
}
