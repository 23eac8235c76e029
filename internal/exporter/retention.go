package exporter

import (
	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/projections"
)

// Retention is the leavers past the retention period, or the people under a legal hold.
func Retention(q projections.RetentionQuery) List {
	type leaver = projections.Leaver
	return describe("retention", q.Held, projections.AllLeavers(q), append(
		person(func(l leaver) (string, domain.Name) { return l.Number, l.Name }),
		text("department", medium, func(l leaver) string { return l.Department }),
		date("left_on", func(l leaver) civil.Date { return l.LeftOn }),
		flag("legal_hold", func(l leaver) bool { return l.Held }),
		flag("retracted", func(l leaver) bool { return l.Retracted }),
	)...)
}
