package eventstore

import (
	"context"
	"fmt"
	"hash/crc32"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// snapshotEvery is how many events a load replays at most, once the snapshotter has caught up.
const snapshotEvery = 10

// ofThisLog holds for a snapshot s whose last event is where it says.
const ofThisLog = `(s.stream_id, s.version) = (SELECT stream_id, version FROM events WHERE position = s.position)`

// Erases is SQL that holds for an event that has blanked earlier ones of a person or an account.
const Erases = `type IN ('PersonErased', 'AddressRedacted', 'AccountErased')`

// checksum also covers whose state it is, and at which version.
func checksum(id uuid.UUID, version int, state []byte) int64 {
	return int64(crc32.Update(crc32.ChecksumIEEE(fmt.Appendf(id[:], "%d", version)), crc32.IEEETable, state))
}

// QueueSnapshots queues a snapshot of each stream that has events in a stretch of the log, if it is due for one.
func QueueSnapshots(ctx context.Context, q Querier, after, through int64, writes *pgx.Batch) error {
	if err := people.queueSnapshots(ctx, q, after, through, writes); err != nil {
		return err
	}
	err := accounts.queueSnapshots(ctx, q, after, through, writes)
	// An erasure deletes them too, but the step before this one may have been holding older events.
	writes.Queue(`
		DELETE FROM snapshots WHERE stream_id IN (
			SELECT stream_id FROM events
			WHERE position > $1 AND position <= $2 AND `+Erases+`)`, after, through)
	return err
}

func (typ *aggregateType[A, E]) queueSnapshots(ctx context.Context, q Querier, after, through int64, writes *pgx.Batch) error {
	due, err := streams(ctx, q, `
		SELECT DISTINCT e.stream_id FROM events e
		WHERE e.position > $1 AND e.position <= $2 AND e.stream_kind = $3 AND e.version >= $4
		  AND e.version >= $4 + coalesce((SELECT version FROM snapshots s WHERE s.stream_id = e.stream_id AND format = $5 AND `+ofThisLog+`), 0)`,
		after, through, typ.kind, snapshotEvery, SnapshotFormat)
	if err != nil || len(due) == 0 {
		return err
	}
	loaded, err := typ.load(ctx, q, due, through)
	if err != nil {
		return err
	}
	for _, a := range loaded {
		state, err := typ.snapshot(a)
		if err != nil {
			return fmt.Errorf("snapshot of %s: %w", a.ID(), err)
		}
		writes.Queue(`
			INSERT INTO snapshots (stream_id, version, position, format, checksum, state)
			SELECT stream_id, version, position, $3, $4, $5 FROM events WHERE stream_id = $1 AND version = $2
			ON CONFLICT (stream_id) DO UPDATE SET
				(version, position, format, checksum, state) = (excluded.version, excluded.position, $3, $4, $5)`,
			a.ID(), a.Version(), SnapshotFormat, checksum(a.ID(), a.Version(), state), state)
	}
	return nil
}
