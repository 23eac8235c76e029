package eventstore

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Head returns the position of the last event, or 0.
func Head(ctx context.Context, q Querier) (int64, error) {
	var head int64
	if err := q.QueryRow(ctx, `SELECT coalesce(max(position), 0) FROM events`).Scan(&head); err != nil {
		return 0, fmt.Errorf("read the head of the log: %w", err)
	}
	return head, nil
}

// ChangedPeople returns who has events after one position and up to another.
func ChangedPeople(ctx context.Context, q Querier, after, through int64) ([]uuid.UUID, error) {
	return streams(ctx, q, `
		SELECT DISTINCT stream_id FROM events WHERE position > $1 AND position <= $2 AND stream_kind = $3`,
		after, through, personKind)
}

// ChangedAmong is [ChangedPeople] for a few people and any stretch of the log.
func ChangedAmong(ctx context.Context, q Querier, ids []uuid.UUID, after, through int64) ([]uuid.UUID, error) {
	return streams(ctx, q, `
		SELECT DISTINCT stream_id FROM events WHERE stream_id = ANY($1) AND position > $2 AND position <= $3`,
		ids, after, through)
}

// PeopleAfter pages through everyone in the log, in the order of their ids.
func PeopleAfter(ctx context.Context, q Querier, after uuid.UUID, limit int) ([]uuid.UUID, error) {
	return streams(ctx, q, `
		SELECT stream_id FROM events WHERE stream_id > $1 AND version = 1 AND stream_kind = $2 ORDER BY stream_id LIMIT $3`,
		after, personKind, limit)
}

// CountPeople counts everyone in the log, listed or not.
func CountPeople(ctx context.Context, q Querier) (int, error) {
	var n int
	if err := q.QueryRow(ctx, `SELECT count(*) FROM events WHERE version = 1 AND stream_kind = $1`, personKind).Scan(&n); err != nil {
		return 0, fmt.Errorf("count people: %w", err)
	}
	return n, nil
}

// RecentPeople returns whose the last few person events are, with repeats, newest first.
func RecentPeople(ctx context.Context, q Querier, limit int) ([]uuid.UUID, error) {
	return streams(ctx, q, `SELECT stream_id FROM events WHERE stream_kind = $1 ORDER BY position DESC LIMIT $2`, personKind, limit)
}

func streams(ctx context.Context, q Querier, sql string, args ...any) ([]uuid.UUID, error) {
	rows, _ := q.Query(ctx, sql, args...)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return nil, fmt.Errorf("read the feed: %w", err)
	}
	return ids, nil
}
