package eventstore

import (
	"bytes"
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Flaws says, by position, where the log breaks its own rules: a few of each kind.
func Flaws(ctx context.Context, q Querier) ([]string, error) {
	rows, _ := q.Query(ctx, `
		WITH log AS NOT MATERIALIZED (
			SELECT position, recorded_at, lag(position, 1, 0::bigint) OVER in_order AS previous, lag(recorded_at) OVER in_order AS previous_at
			FROM events WINDOW in_order AS (ORDER BY position)
		), streams AS (
			SELECT position, stream_id, version, lag(version, 1, 0) OVER in_order AS previous, lag(position) OVER in_order AS previous_position
			FROM events WINDOW in_order AS (PARTITION BY stream_id ORDER BY version)
		)
		(SELECT CASE WHEN position <> previous + 1 THEN format('there is a gap between positions %s and %s', previous, position)
		             ELSE format('position %s is recorded no later than the one before it', position) END
		 FROM log WHERE position <> previous + 1 OR recorded_at <= previous_at LIMIT 20)
		UNION ALL
		(SELECT CASE WHEN version <> previous + 1 THEN format('stream %s has a gap between versions %s and %s', stream_id, previous, version)
		             ELSE format('stream %s has version %s at position %s, before its predecessor', stream_id, version, position) END
		 FROM streams WHERE version <> previous + 1 OR position < previous_position LIMIT 20)
		UNION ALL
		(SELECT format('a receipt names position %s, which is not its command''s', position) FROM receipts r
		 WHERE NOT EXISTS (SELECT FROM events e WHERE e.position = r.position AND e.command_id = r.command_id) LIMIT 20)`)
	flaws, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return nil, fmt.Errorf("check the log: %w", err)
	}
	return flaws, nil
}

// Kinds lists the kinds of stream.
func Kinds() []Kind {
	kinds := make([]Kind, len(aggregateTypes))
	for i, typ := range aggregateTypes {
		kinds[i] = typ.name()
	}
	return kinds
}

// WrongClaims returns those of some streams whose stored claims are not the ones that their history makes.
func WrongClaims(ctx context.Context, q Querier, ids []uuid.UUID, set Set) ([]uuid.UUID, error) {
	due, stored := holders{}, holders{}
	for _, typ := range aggregateTypes {
		typ.addClaims(&set, due)
	}
	rows, _ := q.Query(ctx, holdersQuery, []string{}, []string{}, ids)
	if err := stored.scan(rows); err != nil {
		return nil, fmt.Errorf("check the claims: %w", err)
	}
	var wrong []uuid.UUID
	for _, side := range []holders{due, stored} {
		for claim, holder := range side {
			if due[claim] != stored[claim] {
				wrong = append(wrong, holder)
			}
		}
	}
	return wrong, nil
}

// WrongSnapshots returns those of some streams whose snapshot is not what a replay gives. Other formats are never read, so they do not count.
func WrongSnapshots(ctx context.Context, q Querier, kind Kind, ids []uuid.UUID) ([]uuid.UUID, error) {
	wrong, err := aggregateTypeOf(kind).wrongSnapshots(ctx, q, ids)
	if err != nil {
		return nil, fmt.Errorf("check the snapshots: %w", err)
	}
	return wrong, nil
}

type storedSnapshot struct {
	Stream   uuid.UUID
	Version  int
	Position int64
	Checksum int64
	State    []byte
}

func (typ *aggregateType[A, E]) wrongSnapshots(ctx context.Context, q Querier, ids []uuid.UUID) (wrong []uuid.UUID, _ error) {
	// One that is older than an erasure is deleted when the snapshotter gets there.
	rows, _ := q.Query(ctx, `
		SELECT stream_id, version, position, checksum, state FROM snapshots s
		WHERE stream_id = ANY($1) AND format = $2 AND NOT EXISTS (
			SELECT FROM events e WHERE e.stream_id = s.stream_id AND e.version > s.version AND `+Erases+`)`, ids, SnapshotFormat)
	stored, err := pgx.CollectRows(rows, pgx.RowToStructByPos[storedSnapshot])
	if err != nil {
		return nil, err
	}
	for _, s := range stored {
		replayed, err := typ.fold(ctx, q, []uuid.UUID{s.Stream}, s.Position)
		if err != nil {
			return nil, err
		}
		var state []byte
		if len(replayed) == 1 && replayed[0].Version() == s.Version && typ.snapshot != nil {
			if state, err = typ.snapshot(replayed[0]); err != nil {
				return nil, err
			}
		}
		if !bytes.Equal(state, s.State) || s.Checksum != checksum(s.Stream, s.Version, s.State) {
			wrong = append(wrong, s.Stream)
		}
	}
	return wrong, nil
}

// ErasedAfter returns those of some streams that have had values blanked since a position. What was built by then cannot be replayed.
func ErasedAfter(ctx context.Context, q Querier, ids []uuid.UUID, position int64) ([]uuid.UUID, error) {
	return streams(ctx, q, `SELECT stream_id FROM events WHERE stream_id = ANY($1) AND position > $2 AND `+Erases, ids, position)
}
