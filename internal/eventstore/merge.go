package eventstore

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
)

// MergedWith returns the other records of some people: all that merges have joined with them, through any number of steps.
// It reads nothing for people who were never merged.
func MergedWith(ctx context.Context, q Querier, people ...domain.History) (others []domain.History, _ error) {
	seen := map[uuid.UUID]bool{uuid.Nil: true}
	for _, h := range people {
		seen[h.ID] = true
	}
	for {
		var next []uuid.UUID
		for _, id := range joined(people) {
			if !seen[id] {
				seen[id], next = true, append(next, id)
			}
		}
		if len(next) == 0 {
			return others, nil
		}
		var err error
		if people, err = Histories(ctx, q, next, Latest); err != nil {
			return nil, err
		}
		others = append(others, people...)
	}
}

func joined(people []domain.History) (ids []uuid.UUID) {
	for _, h := range people {
		if slices.ContainsFunc(h.Changes, func(c domain.Change) bool { return domain.MergePartner(c.Event) != uuid.Nil }) {
			p := h.Person()
			ids = append(ids, p.MergedInto())
			for _, m := range p.Merges() {
				ids = append(ids, m.Other)
			}
		}
	}
	return ids
}

// Survivor returns the record that stands for a person at a position: p itself, or the last of a chain of merges.
func Survivor(ctx context.Context, q Querier, p *domain.Person, through int64) (*domain.Person, error) {
	seen := map[uuid.UUID]bool{uuid.Nil: true} // only bad history has a circle
	for !seen[p.MergedInto()] {
		seen[p.MergedInto()] = true
		next, err := Histories(ctx, q, []uuid.UUID{p.MergedInto()}, through)
		if err != nil || len(next) == 0 {
			return p, err
		}
		p = next[0].Person()
	}
	return p, nil
}

// TiedTo is SQL that holds for an event of another stream that is about one of the people whose ids are in $1, as text.
// Ties are read from the log, so that a damaged list cannot hide one.
const TiedTo = `stream_kind <> 'person' AND data->>'person' = ANY($1::text[])`

// Tied folds the streams of one kind that are, or once were, about some people.
func Tied(ctx context.Context, q Querier, kind Kind, people ...uuid.UUID) (Set, error) {
	rows, _ := q.Query(ctx, `SELECT DISTINCT stream_id FROM events WHERE `+TiedTo+` AND stream_kind = $2`, uuid.UUIDs(people).Strings(), kind)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return Set{}, fmt.Errorf("find what is tied to a person: %w", err)
	}
	return Fold(ctx, q, kind, ids, Latest)
}

// CommandAt returns the position before the command that wrote an event, and the streams that the command wrote up to there.
func CommandAt(ctx context.Context, q Querier, position int64) (before int64, streams []uuid.UUID, _ error) {
	err := q.QueryRow(ctx, `
		SELECT before, ARRAY(SELECT stream_id FROM events WHERE position > before AND position <= $1)
		FROM (SELECT coalesce((SELECT position FROM events WHERE position < $1 AND command_id <> (SELECT command_id FROM events WHERE position = $1)
		                       ORDER BY position DESC LIMIT 1), 0)) AS command (before)`, position).Scan(&before, &streams)
	if err != nil {
		return 0, nil, fmt.Errorf("read what a command wrote: %w", err)
	}
	return before, streams, nil
}

// QueueRequireUnmerged fails a command if one of some people has been merged away.
func QueueRequireUnmerged(batch *pgx.Batch, people []uuid.UUID) {
	QueueRequire(batch, `NOT EXISTS (SELECT FROM unnest($1::uuid[]) AS person WHERE 'MergedAway' = (
		SELECT type FROM events WHERE stream_id = person AND type IN ('MergedAway', 'MergedBack') ORDER BY version DESC LIMIT 1))`, people)
}

// DistinctFrom returns the people who have a mark that they are not a certain person.
func DistinctFrom(ctx context.Context, q Querier, person uuid.UUID) (ids []uuid.UUID, _ error) {
	rows, _ := q.Query(ctx, `
		SELECT stream_id FROM events WHERE stream_kind = 'person' AND type = 'MarkedDistinct' AND data->>'other' = $1
		UNION SELECT stream_id FROM events WHERE type = 'PersonMerged' AND data->'distinct' ? $1`, person.String())
	marked, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return nil, fmt.Errorf("find who is marked as somebody else: %w", err)
	}
	folded, err := Fold(ctx, q, PersonKind, marked, Latest)
	for _, p := range folded.People {
		if slices.Contains(p.DistinctFrom(), person) {
			ids = append(ids, p.ID())
		}
	}
	return ids, err
}
