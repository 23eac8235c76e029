package projections

import (
	"fmt"

	"cloud.google.com/go/civil"

	"domicile/internal/project"
)

// endless is the condition for the rows that hold from some day on for good.
const endless = `last_day = '9999-12-31'`

// holdingOn is a subquery whose totals add up to the rows that hold on a day, for a report that counts its [endless] rows.
// To the stored totals it adds the rows that end on the day or later, and it takes off those that have yet to begin.
// So it reads as many rows as there are changes after the day, which for today are only the planned ones.
func (q *query) holdingOn(report project.Projection, day civil.Date) string {
	return fmt.Sprintf(`(
		SELECT %[1]s, total FROM %[2]s_totals
		UNION ALL SELECT %[1]s, 1 FROM %[2]s WHERE first_day <= %[3]s AND last_day >= %[3]s AND last_day < '9999-12-31'
		UNION ALL SELECT %[1]s, -1 FROM %[2]s WHERE first_day > %[3]s AND %[4]s) AS holding`,
		report.Totals.Keys, report.Table, q.day(day), endless)
}
