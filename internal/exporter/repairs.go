package exporter

import (
	"time"

	"github.com/google/uuid"

	"domicile/projections"
)

// Repairs is the list of undos, renamings and joint corrections.
func Repairs(q projections.BatchesQuery) List {
	type repair = projections.Batch
	return describe("repairs", false, projections.AllBatches(q),
		text("id", 36, func(r repair) string { return r.ID.String() }),
		text("kind", narrow, func(r repair) string { return string(r.Kind) }),
		text("undoes", 36, func(r repair) string {
			if r.Undoes == uuid.Nil {
				return ""
			}
			return r.Undoes.String()
		}),
		instant("started_at", func(r repair) time.Time { return r.At }),
		text("by", wide, func(r repair) string { return r.ByName }),
		text("status", narrow, func(r repair) string { return string(r.Status) }),
		number("changed", func(r repair) int { return r.Tally.Changed() }),
		number("unchanged", func(r repair) int { return r.Tally.Unchanged }),
		number("left_alone", func(r repair) int { return r.Tally.Refused }),
		number("undone", func(r repair) int { return r.Undone.People }),
	)
}
