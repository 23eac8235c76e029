package importer

import (
	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/domain/retention"
)

// skipExpired keeps an old file from bringing back people who were erased. It returns the other rows.
// A row that is waiting for an answer on whom it resembles stays, since it may be a known person's.
func skipExpired(rows []*Row, period retention.Period, today civil.Date) (rest []*Row) {
	for _, r := range rows {
		if r.person != nil || r.suspect != nil && r.refused() || !period.Expired(r.Values.LeftOn, today) {
			rest = append(rest, r)
			continue
		}
		r.Outcome = Unchanged
		r.Problems = []domain.Problem{{Field: string(leftOn), Code: "import.expired", Warning: true, Day: period.KeptFrom(today)}}
	}
	return rest
}
