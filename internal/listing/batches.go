package listing

import (
	"time"

	"github.com/google/uuid"

	"domicile/domain/account"
	"domicile/domain/batch"
	"domicile/internal/repair"
	"domicile/projections"
)

type run = projections.Batch

// Imports is the list of imports.
var Imports = List[projections.BatchesQuery, run]{
	About: About{
		Name: "imports", Path: "/imports", Role: account.Viewer,
		Summary:       "List the imports, newest first",
		ExportSummary: "Export the list of imports",
		Help:          "Export the list of imports.",
	},
	Query: batchesOf(batch.Import),
	Rows:  projections.AllBatches,
	Columns: always(
		id("id", func(b run) uuid.UUID { return b.ID }),
		text("kind", narrow, func(b run) string { return string(b.Kind) }),
		text("file", wide, func(b run) string { return b.Source.File }),
		instant("started_at", func(b run) time.Time { return b.At }),
		text("by", wide, func(b run) string { return b.ByName }),
		text("status", narrow, func(b run) string { return string(b.Status) }),
		number("registered", func(b run) int { return b.Tally.Registered }),
		number("moved", func(b run) int { return b.Tally.Moved }),
		number("corrected", func(b run) int { return b.Tally.Corrected }),
		number("updated", func(b run) int { return b.Tally.Updated }),
		number("unchanged", func(b run) int { return b.Tally.Unchanged }),
		number("refused", func(b run) int { return b.Tally.Refused }),
		number("undone", func(b run) int { return b.Undone.People }),
	),
}

// Repairs is the list of undos, renamings and joint corrections.
var Repairs = List[projections.BatchesQuery, run]{
	About: About{
		Name: "repairs", Path: "/repairs", Role: account.Viewer,
		Summary:       "List the repairs, newest first",
		ExportSummary: "Export the list of repairs",
		Help:          "Export the list of repairs.",
	},
	Query: batchesOf(repair.Kinds...),
	Rows:  projections.AllBatches,
	Columns: always(
		id("id", func(r run) uuid.UUID { return r.ID }),
		text("kind", narrow, func(r run) string { return string(r.Kind) }),
		id("undoes", func(r run) uuid.UUID { return r.Undoes }),
		instant("started_at", func(r run) time.Time { return r.At }),
		text("by", wide, func(r run) string { return r.ByName }),
		text("status", narrow, func(r run) string { return string(r.Status) }),
		number("changed", func(r run) int { return r.Tally.Changed() }),
		number("unchanged", func(r run) int { return r.Tally.Unchanged }),
		number("left_alone", func(r run) int { return r.Tally.Refused }),
		number("undone", func(r run) int { return r.Undone.People }),
	),
}

func batchesOf(kinds ...batch.Kind) func(*Input) projections.BatchesQuery {
	return func(in *Input) projections.BatchesQuery {
		return projections.BatchesQuery{Kinds: kinds, Now: in.Now, Paging: in.Paging}
	}
}
