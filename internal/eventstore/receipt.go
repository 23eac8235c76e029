package eventstore

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Command says on whose behalf, and why, events are appended.
type Command struct {
	ID          uuid.UUID
	Alias       uuid.UUID // the id under which the same command may have been applied, or nil
	Fingerprint []byte    // tells a repeat from other content under the same id
	Actor       uuid.UUID // nil without an account
	Batch       uuid.UUID // nil for a single change
	Reason      string
	Zone        *time.Location // the office's

	// Statements commit with the events, such as those that store a password.
	Statements []func(*pgx.Batch)
}

func (c Command) ids() []uuid.UUID {
	if c.Alias == uuid.Nil {
		return []uuid.UUID{c.ID}
	}
	return []uuid.UUID{c.ID, c.Alias}
}

// Receipt names the last event of a command.
type Receipt struct {
	Stream     uuid.UUID
	Version    int
	Position   int64
	RecordedAt time.Time
	Repeat     bool // an earlier attempt was applied, and this one wrote nothing
}

// receipts are the commands that were applied, by id.
type receipts map[uuid.UUID]issued

type issued struct {
	Receipt
	fingerprint []byte
}

const receiptsQuery = `
	SELECT r.command_id, r.fingerprint, e.stream_id, e.version, e.position, e.recorded_at
	FROM receipts r JOIN events e USING (position)
	WHERE r.command_id = ANY($1)`

func (rs receipts) scan(rows pgx.Rows) error {
	var (
		id uuid.UUID
		r  issued
	)
	_, err := pgx.ForEachRow(rows, []any{&id, &r.fingerprint, &r.Stream, &r.Version, &r.Position, &r.RecordedAt}, func() error {
		rs[id] = r
		return nil
	})
	return err
}

// find returns the first receipt of a command that was applied before.
func (rs receipts) find(cmd Command) (_ Receipt, found bool, _ error) {
	r, found := rs[cmd.ID]
	if !found && cmd.Alias != uuid.Nil {
		r, found = rs[cmd.Alias]
	}
	r.Repeat = found
	if found && !bytes.Equal(r.fingerprint, cmd.Fingerprint) {
		return r.Receipt, true, ErrKeyReused
	}
	return r.Receipt, found, nil
}

func (rs receipts) columns() (ids []uuid.UUID, positions []int64, fingerprints [][]byte) {
	for id, r := range rs {
		ids, positions, fingerprints = append(ids, id), append(positions, r.Position), append(fingerprints, r.fingerprint)
	}
	return ids, positions, fingerprints
}

func (rs receipts) queue(batch *pgx.Batch) {
	ids, positions, fingerprints := rs.columns()
	batch.Queue(`INSERT INTO receipts SELECT * FROM unnest($1::uuid[], $2::bigint[], $3::bytea[])`, uuids(ids), positions, fingerprints)
}

// Applied looks for a command's first receipt, which comes with [ErrKeyReused] if the content differed.
// Ask before any refusal: a repeat finds the world already changed by its first attempt.
func (s *Store) Applied(ctx context.Context, cmd Command) (_ Receipt, found bool, _ error) {
	earlier := receipts{}
	rows, _ := s.pool.Query(ctx, receiptsQuery, cmd.ids())
	if err := earlier.scan(rows); err != nil {
		return Receipt{}, false, fmt.Errorf("look for a receipt: %w", err)
	}
	return earlier.find(cmd)
}
