package eventstore

import (
	"context"
	"errors"
	"fmt"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// A direct write takes one round trip. It assumes what the reads under the lock nearly always find: that no command is a
// repeat, and that no stream has moved on. The database checks that under the lock, and else rejects the whole group.
// It must store exactly what [groupWrite.queue] does.

// clockSlack is how far the database's clock may be from this program's, which tells a direct write's day.
const clockSlack = time.Minute

// directInsert takes positions that count from 1, and puts them after the log's head as [logHead.advance] does.
const directInsert = `
	WITH found AS MATERIALIZED (` + headQuery + `),
	head AS MATERIALIZED (
		SELECT position AS last, greatest(complete, clock - interval '1 microsecond') AS complete, require_fresh(
			schema = $1 AND clock > $2 AND greatest(complete, clock) < $3
			AND NOT EXISTS (SELECT FROM receipts WHERE command_id = ANY($4))
			AND NOT EXISTS (
				SELECT FROM unnest($5::uuid[], $6::int[]) AS assumed (id, loaded)
				WHERE loaded <> coalesce((SELECT max(version) FROM events WHERE stream_id = id), 0)))
		FROM found),
	issued AS (
		INSERT INTO receipts SELECT command, last + place, fingerprint
		FROM head, unnest($7::uuid[], $8::bigint[], $9::bytea[]) AS r (command, place, fingerprint)),
	appended AS (
		INSERT INTO events (position, stream_kind, stream_id, version, type, schema, data,
		                    recorded_at, recorded_on, actor_id, command_id, batch_id, reverses, caused_by)
		SELECT last + place, kind, stream, version, type, schema,
		       CASE reason WHEN '' THEN data::jsonb ELSE data::jsonb || jsonb_build_object('reason', reason) END,
		       complete + place * interval '1 microsecond', day, actor, command, batch, nullif(reverses, 0), last + nullif(cause, 0)
		FROM head, unnest($10::bigint[], $11::text[], $12::uuid[], $13::int[], $14::text[], $15::int[], $16::text[], $17::text[],
		                  $18::date[], $19::uuid[], $20::uuid[], $21::uuid[], $22::bigint[], $23::bigint[])
		  AS e (place, kind, stream, version, type, schema, data, reason, day, actor, command, batch, reverses, cause))
	SELECT last, complete FROM head`

// allowDirect notes whether the head is one that a direct write would accept.
func (s *Store) allowDirect(head logHead) {
	s.directSchema = 0
	if s.options.Backdate == nil && time.Since(head.clock).Abs() < clockSlack/2 && time.Until(head.complete) < clockSlack/2 {
		s.directSchema = head.schema
	}
}

// direct reports whether a command needs no claim looked up, and has the same day whatever the clocks say.
func (p *pendingSave) direct(now time.Time) bool {
	for _, w := range p.writes {
		if !w.keepsClaims {
			return false
		}
	}
	now = now.In(p.cmd.Zone)
	return civil.DateOf(now.Add(-2*clockSlack)) == civil.DateOf(now.Add(2*clockSlack))
}

// commitDirectly returns [errRejected] for a group that must be read for first.
func (s *Store) commitDirectly(ctx context.Context, group []*pendingSave) ([]outcome, error) {
	var (
		now               = time.Now()
		write             = newGroupWrite()
		commands, streams []uuid.UUID
		versions          []int
	)
	for _, req := range group {
		if s.directSchema == 0 || !req.direct(now) {
			return nil, errRejected
		}
		commands = append(commands, req.cmd.ids()...)
		for _, w := range req.writes {
			loaded := w.records[0].Version - 1
			write.versions[w.stream], streams, versions = loaded, append(streams, w.stream), append(versions, loaded)
		}
	}
	outcomes := write.admit(group, logHead{clock: now})

	var head logHead
	batch, in := &pgx.Batch{}, write.events
	ids, places, fingerprints := write.issued.columns()
	batch.Queue(directInsert, s.directSchema, now.Add(-clockSlack), now.Add(clockSlack), uuids(commands), uuids(streams), versions,
		uuids(ids), places, fingerprints,
		in.positions, in.kinds, uuids(in.streams), in.versions, in.types, in.schemas, in.data, in.reason,
		in.days, optional(in.actors), uuids(in.commands), optional(in.batches), in.reverses, in.causes,
	).QueryRow(func(row pgx.Row) error { return row.Scan(&head.position, &head.complete) })
	write.queueConsequences(batch)
	if err := s.lockAndCommit(ctx, batch); err != nil {
		return nil, err
	}
	for i := range outcomes {
		if r := &outcomes[i].receipt; r.Position > 0 {
			r.Position, r.RecordedAt = head.position+r.Position, head.complete.Add(time.Duration(r.Position)*time.Microsecond)
		}
	}
	return outcomes, nil
}

func (s *Store) lockAndCommit(ctx context.Context, writes *pgx.Batch) error {
	conn, err := s.pool.Acquire(ctx)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer conn.Release() // which drops the connection if the transaction is still open

	writes.Queue(`COMMIT`)
	if err = rejection(s.lock(ctx, conn, writes.QueuedQueries)); errors.Is(err, errRejected) {
		_, _ = conn.Exec(ctx, `ROLLBACK`) // only to keep the connection
	}
	return err
}
