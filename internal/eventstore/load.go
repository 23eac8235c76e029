package eventstore

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/access"
)

// tailsQuery reads each stream from its snapshot's own last event on,
// in one statement, so a snapshot that does not belong to this log is found out.
const tailsQuery = `
	SELECT ` + recordColumns + `, CASE WHEN e.version = s.version THEN s.state END, coalesce(s.checksum, 0)
	FROM unnest($1::uuid[]) AS wanted (id)
	LEFT JOIN LATERAL (
		SELECT * FROM snapshots s WHERE s.stream_id = id AND s.format = $4 AND s.position <= $3 AND ` + ofThisLog + ` OFFSET 0
	) AS s ON true
	CROSS JOIN LATERAL (
		SELECT * FROM events WHERE stream_id = id AND version >= coalesce(s.version, 1) ORDER BY version
		OFFSET 0 -- keeps the conditions below from luring the planner to an index of all people
	) AS e
	WHERE e.stream_kind = $2 AND e.position <= $3`

// tailsArguments names each stream once. That, like the order of the events, costs less here than in the query.
func tailsArguments(ids []uuid.UUID, kind Kind, through int64) []any {
	ids = slices.Clone(ids)
	slices.SortFunc(ids, func(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) })
	return []any{uuids(slices.Compact(ids)), string(kind), through, SnapshotFormat}
}

// tail is what a load needs of one stream.
type tail struct {
	records  []record
	snapshot []byte // of the state after the first record; may be nil
	checksum int64
}

type tails map[uuid.UUID]tail

func (ts tails) scan(rows pgx.Rows) error {
	var (
		r        record
		snapshot []byte
		sum      int64
	)
	_, err := pgx.ForEachRow(rows, append(r.targets(), &snapshot, &sum), func() error {
		t := ts[r.Stream]
		if snapshot != nil {
			t.snapshot, t.checksum = snapshot, sum
		}
		t.records = append(t.records, r)
		ts[r.Stream] = t
		return nil
	})
	if err != nil {
		return fmt.Errorf("load: %w", err)
	}
	for _, t := range ts {
		slices.SortFunc(t.records, func(a, b record) int { return a.Version - b.Version })
	}
	return nil
}

// load is fold by way of snapshots.
func (typ *aggregateType[A, E]) load(ctx context.Context, q Querier, ids []uuid.UUID, through int64) ([]A, error) {
	read := tails{}
	rows, _ := q.Query(ctx, tailsQuery, tailsArguments(ids, typ.kind, through)...)
	if err := read.scan(rows); err != nil {
		return nil, err
	}
	return typ.replay(ctx, q, ids, through, read)
}

// replay returns each known stream once. It folds those whose snapshot is unreadable.
func (typ *aggregateType[A, E]) replay(ctx context.Context, q Querier, ids []uuid.UUID, through int64, read tails) ([]A, error) {
	var (
		loaded     []A
		unreadable []uuid.UUID
		seen       = map[uuid.UUID]bool{}
	)
	for _, id := range ids {
		t, known := read[id]
		if !known || seen[id] {
			continue
		}
		seen[id] = true
		a, rest := typ.empty(id), t.records
		if t.snapshot != nil {
			var err error
			if a, err = typ.restore(id, rest[0].Version, t.snapshot); err != nil || t.checksum != checksum(id, rest[0].Version, t.snapshot) {
				unreadable = append(unreadable, id)
				continue
			}
			rest = rest[1:]
		}
		for _, r := range rest {
			c, err := typ.decode(r)
			if err != nil {
				return nil, fmt.Errorf("load: %w", err)
			}
			a.Replay(c)
		}
		loaded = append(loaded, a)
	}
	if len(unreadable) == 0 {
		return loaded, nil
	}
	folded, err := typ.fold(ctx, q, unreadable, through)
	return append(loaded, folded...), err
}

// pendingLoad is a load that waits for its group's query.
type pendingLoad struct {
	ids  []uuid.UUID
	done chan struct{}
	read tails // of the whole group, which only reads it
	err  error
}

func (w *pendingLoad) streams() int { return len(w.ids) }

// People loads these people as they are now. Unknown ids are left out, and so is whoever is outside the sender's scope.
// Loads that come together share a query, which begins after each was asked for.
func (s *Store) People(ctx context.Context, ids []uuid.UUID) ([]*domain.Person, error) {
	w := &pendingLoad{ids: ids, done: make(chan struct{})}
	s.loads.add(w)
	select {
	case <-ctx.Done():
		return nil, fmt.Errorf("load: %w", ctx.Err())
	case <-w.done:
	}
	if w.err != nil {
		return nil, w.err
	}
	loaded, err := people.replay(ctx, s.pool, ids, Latest, w.read)
	sight := access.In(ctx)
	if err != nil || sight.SeesEveryone() {
		return loaded, err
	}
	var seen []*domain.Person
	for _, p := range loaded {
		survivor, err := Survivor(ctx, s.pool, p, Latest)
		if err != nil {
			return nil, err
		}
		if sight.Sees(survivor) {
			seen = append(seen, p)
		}
	}
	return seen, nil
}

// fetch leaves the decoding to each caller, so that one damaged event fails one command.
func (s *Store) fetch(group []*pendingLoad) {
	ctx, cancel := context.WithTimeout(context.Background(), 4*s.options.LockTimeout)
	defer cancel()
	var ids []uuid.UUID
	for _, w := range group {
		ids = append(ids, w.ids...)
	}
	read, batch := tails{}, &pgx.Batch{}
	batch.Queue(ByKey)
	batch.Queue(tailsQuery, tailsArguments(ids, PersonKind, Latest)...).Query(read.scan)
	err := s.pool.SendBatch(ctx, batch).Close()
	for _, w := range group {
		w.read, w.err = read, err
		close(w.done)
	}
}
