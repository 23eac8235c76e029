package importer

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
)

// pairMergedRows deals with a file that still has both records of a merged person, each under its number.
// The row that was matched counts, and the other is skipped.
func (im *Importer) pairMergedRows(ctx context.Context, rows []*entry) error {
	if !slices.ContainsFunc(rows, func(r *entry) bool { return r.person == nil && numbered(r) }) {
		return nil
	}
	var (
		number  string
		holder  uuid.UUID
		holders = map[string]uuid.UUID{}
		matched = map[uuid.UUID]*entry{}
	)
	found, _ := im.pool.Query(ctx, `
		SELECT value, stream_id FROM claims WHERE scope = 'number' AND stream_id IN (SELECT stream_id FROM events WHERE type = 'PersonMerged')`)
	if _, err := pgx.ForEachRow(found, []any{&number, &holder}, func() error { holders[number] = holder; return nil }); err != nil {
		return fmt.Errorf("read the numbers of merged people: %w", err)
	}
	for _, r := range rows {
		if r.person != nil && holders[r.traits.number] == r.person.ID {
			matched[r.person.ID] = r
		}
	}
	for _, r := range rows {
		if counts := matched[holders[r.traits.number]]; counts != nil && r.person == nil && r.sameNumberAs == 0 {
			r.person, r.mergedWith = counts.person, counts.Number
		}
	}
	return nil
}

// skipMerged reports whether it has left the row alone.
func (r *Row) skipMerged() bool {
	if r.mergedWith != 0 {
		r.Outcome = Unchanged
		r.Problems = []domain.Problem{{Field: string(number), Code: "import.merged", Warning: true, Value: r.Values.Number, Hint: strconv.Itoa(r.mergedWith)}}
	}
	return r.mergedWith != 0
}
