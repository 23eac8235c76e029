package erasure

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// atOnce is how many histories are in memory at a time.
const atOnce = 1000

// Survey remembers what a search through the whole log has found, so that erasing many people in
// several transactions searches it once. Each plan then reads only what was appended since the last.
// The zero value knows nothing yet. One goroutine uses it.
type Survey struct {
	doubles doubles
	remarks remarks
	files   files
}

// Expect tells a survey of all who are going to be erased. Anyone else costs another search.
func (s *Survey) Expect(ctx context.Context, q eventstore.Querier, people []uuid.UUID) error {
	return s.doubles.each(ctx, q, people, func(histories []domain.History) error {
		s.remarks.expect(histories)
		return nil
	})
}

// bookmark says for whom, and up to which position, the log has been searched.
type bookmark struct {
	seen     int64
	versions map[uuid.UUID]int
}

// restartFor reports whether a history is new or has grown. The search then begins again.
func (b *bookmark) restartFor(h domain.History) bool {
	if b.versions[h.ID] == len(h.Changes) {
		return false
	}
	if b.versions == nil {
		b.versions = map[uuid.UUID]int{}
	}
	b.versions[h.ID], b.seen = len(h.Changes), 0
	return true
}

// advance runs a query on the events after position $1 and up to $2, which are those not seen yet.
func (b *bookmark) advance(ctx context.Context, q eventstore.Querier, sql string, targets []any, each func()) error {
	head, err := eventstore.Head(ctx, q)
	if err != nil {
		return err
	}
	if err := forEach(ctx, q, targets, each, sql, b.seen, head); err != nil {
		return fmt.Errorf("search the log: %w", err)
	}
	b.seen = head
	return nil
}

// inTurn hands over the histories of some people, a part at a time.
func inTurn(ctx context.Context, q eventstore.Querier, people []uuid.UUID, take func([]domain.History) error) error {
	for ids := range slices.Chunk(people, atOnce) {
		histories, err := eventstore.Histories(ctx, q, ids, eventstore.Latest)
		if err == nil {
			err = take(histories)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
