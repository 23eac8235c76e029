package exporter

import (
	"time"

	"domicile/projections"
)

// Batches is a list of imports, or of other changes to many people.
func Batches(name string, q projections.BatchesQuery) List {
	type batch = projections.Batch
	return describe(name, false, projections.AllBatches(q),
		text("id", 36, func(b batch) string { return b.ID.String() }),
		text("kind", narrow, func(b batch) string { return string(b.Kind) }),
		text("file", wide, func(b batch) string { return b.Source.File }),
		instant("started_at", func(b batch) time.Time { return b.At }),
		text("by", wide, func(b batch) string { return b.ByName }),
		text("status", narrow, func(b batch) string { return string(b.Status) }),
		number("registered", func(b batch) int { return b.Tally.Registered }),
		number("moved", func(b batch) int { return b.Tally.Moved }),
		number("corrected", func(b batch) int { return b.Tally.Corrected }),
		number("updated", func(b batch) int { return b.Tally.Updated }),
		number("unchanged", func(b batch) int { return b.Tally.Unchanged }),
		number("refused", func(b batch) int { return b.Tally.Refused }),
	)
}
