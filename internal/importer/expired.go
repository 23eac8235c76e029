package importer

import (
	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/domain/retention"
)

// skipExpired keeps an old file from bringing back people who were erased, and reports whether it has left the row alone.
// A row that is waiting for an answer on whom it resembles stays, since it may be a known person's.
func (r *Row) skipExpired(period retention.Period, today civil.Date) bool {
	if r.person != nil || r.suspect != nil && r.refused() || !period.Expired(r.Values.LeftOn, today) {
		return false
	}
	r.Outcome = Unchanged
	r.Problems = []domain.Problem{{Field: string(leftOn), Code: "import.expired", Warning: true, Day: period.KeptFrom(today)}}
	return true
}
