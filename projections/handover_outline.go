package projections

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain/account"
	"domicile/domain/handover"
	"domicile/internal/access"
	"domicile/internal/payroll"
)

// outlinesKept bounds the memory of outlines, which take 16 bytes a person.
const outlinesKept = 8

// outline is what the first page of a preview has found out for the others, so that a further page costs a page.
// It holds nobody's values, and is never changed. Where it is missing, as on another server, it is worked out again.
type outline struct {
	key    outlineKey
	people []uuid.UUID // by name: whoever may have rows or, once they are counted, whoever has
	tally  handover.Tally
}

// outlineKey is all that a preview's rows depend on.
type outlineKey struct {
	terms   handover.Terms
	counted bool
	scope   account.Scope
	today   civil.Date // of the scope
	version int        // of the ledger
	log     int64      // when the event at the terms' position was recorded, which tells a log that has reused it
	erasure int64      // the position of the last one since, which reaches back into the preview
}

func outlineKeyOf(ctx context.Context, tx pgx.Tx, c payroll.Comparison, counted bool) (outlineKey, error) {
	key := outlineKey{terms: c.Terms, counted: counted, version: c.Ledger.Version()}
	if sight := access.In(ctx); sight.Scoped() {
		key.scope, key.today = sight.Scope, sight.Today
	}
	var recordedAt time.Time
	err := tx.QueryRow(access.Lift(ctx), `
		SELECT coalesce((SELECT recorded_at FROM events WHERE position = $1), 'epoch'), coalesce(max(position), 0)
		FROM events WHERE position > $1 AND type IN ('PersonErased', 'AddressRedacted')`, c.Terms.Position).Scan(&recordedAt, &key.erasure)
	if err != nil {
		return key, fmt.Errorf("look for erasures since a preview: %w", err)
	}
	key.log = recordedAt.UnixMicro()
	return key, nil
}

// outlines are those that were used last. The zero value is empty, and safe for concurrent use.
type outlines struct {
	mu     sync.Mutex
	latest []outline // the latest first
}

func (o *outlines) find(key outlineKey) (outline, bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if i := slices.IndexFunc(o.latest, func(known outline) bool { return known.key == key }); i >= 0 {
		return o.latest[i], true
	}
	return outline{}, false
}

func (o *outlines) keep(used outline) {
	o.mu.Lock()
	defer o.mu.Unlock()
	others := slices.DeleteFunc(o.latest, func(known outline) bool { return known.key == used.key })
	o.latest = append([]outline{used}, others[:min(len(others), outlinesKept-1)]...)
}

// outlineOf works out a first page's outline afresh, and finds it again for a further page.
func (r *Reader) outlineOf(ctx context.Context, tx pgx.Tx, c payroll.Comparison, pq PreviewQuery) (outline, error) {
	key, err := outlineKeyOf(ctx, tx, c, pq.Count)
	if err != nil {
		return outline{}, err
	}
	o, found := r.outlines.find(key)
	if !found || pq.cursor() == "" {
		o = outline{key: key}
		if o.people, err = c.Candidates(access.Lift(ctx), tx); err == nil {
			o.people, err = inScope(ctx, tx, o.people)
		}
		if err == nil && pq.Count {
			o, err = o.counted(ctx, tx, c)
		}
	}
	if err == nil {
		r.outlines.keep(o)
	}
	return o, err
}

// counted compares everybody.
func (o outline) counted(ctx context.Context, tx pgx.Tx, c payroll.Comparison) (outline, error) {
	counted := outline{key: o.key}
	for chunk := range slices.Chunk(o.people, payroll.Chunk) {
		rows, err := c.Rows(access.Lift(ctx), tx, chunk)
		if err != nil {
			return outline{}, fmt.Errorf("count a hand-over's rows: %w", err)
		}
		for _, id := range chunk {
			for _, row := range rows[id] {
				counted.tally.Count(row)
			}
			if len(rows[id]) > 0 {
				counted.people = append(counted.people, id)
			}
		}
	}
	return counted, nil
}

// inScope keeps those of some people who exist for the reader, in their order.
func inScope(ctx context.Context, tx pgx.Tx, people []uuid.UUID) ([]uuid.UUID, error) {
	if access.In(ctx).SeesEveryone() {
		return people, nil
	}
	rows, _ := tx.Query(ctx, `
		SELECT id FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, place)
		WHERE EXISTS (SELECT FROM events WHERE stream_id = id AND version = 1) ORDER BY place`, people)
	people, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return nil, fmt.Errorf("keep to the scope: %w", err)
	}
	return people, nil
}
