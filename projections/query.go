package projections

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"cloud.google.com/go/civil"
	"github.com/jackc/pgx/v5/pgtype"
)

// query gathers conditions and their arguments. Users' text only ever goes in through arg.
type query struct {
	conditions []string
	args       []any
}

// fork returns a copy that can grow by itself.
func (q *query) fork() query { return query{slices.Clip(q.conditions), slices.Clip(q.args)} }

func (q *query) arg(value any) string {
	q.args = append(q.args, value)
	return "$" + strconv.Itoa(len(q.args))
}

func (q *query) day(day civil.Date) string { return q.arg(day.In(time.UTC)) + "::date" }

// literal is a day for SQL that several statements share, whose arguments differ.
func literal(day civil.Date) string { return "DATE '" + day.String() + "'" }

func (q *query) and(condition string) { q.conditions = append(q.conditions, condition) }

// filter leaves the column unrestricted when value is empty.
func (q *query) filter(column, value string) {
	if q.asks(value) {
		q.and(column + " = " + q.arg(value))
	}
}

// asks says whether a filter's value needs a condition. For one that no stored text is like, it has the query match nothing.
func (q *query) asks(value string) bool {
	if !utf8.ValidString(value) || strings.ContainsRune(value, 0) {
		q.and("false") // PostgreSQL would refuse it
		return false
	}
	return value != ""
}

func (q *query) where() string {
	if len(q.conditions) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(q.conditions, " AND ")
}

// holds is the condition for the rows of a table that hold on a day.
func holds(table, day string) string {
	return table + ".first_day <= " + day + " AND " + table + ".last_day >= " + day
}

// optionalDay scans NULL as the zero date.
type optionalDay civil.Date

func (d *optionalDay) ScanDate(v pgtype.Date) error {
	if v.Valid {
		*d = optionalDay(civil.DateOf(v.Time))
	}
	return nil
}

// optionalTime scans NULL as the zero time.
type optionalTime time.Time

func (t *optionalTime) ScanTimestamptz(v pgtype.Timestamptz) error {
	*t = optionalTime(v.Time)
	return nil
}
