package eventstore

import (
	"slices"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain/request"
)

// ledger decides, under the lock, which commands of a group get in. It checks each against the
// database and against those admitted before it, so that no loser can abort the pipeline.
type ledger struct {
	// As read under the lock, and kept current as commands are admitted.
	receipts receipts
	versions map[uuid.UUID]int
	holders  holders
	held     map[uuid.UUID][]Claim

	// To be written.
	events    inserts
	issued    receipts
	reclaimed []uuid.UUID
	lists     rewrites
	besides   []func(*pgx.Batch)
}

// newLedger also returns the reads that fill it.
func newLedger(group []*pending) (*ledger, *pgx.Batch) {
	l := &ledger{receipts: receipts{}, versions: map[uuid.UUID]int{}, holders: holders{}, issued: receipts{}}
	var commands, streams, claiming []uuid.UUID
	wanted := holders{}
	for _, req := range group {
		commands = append(commands, req.cmd.ids()...)
		for _, w := range req.writes {
			streams = append(streams, w.stream)
			if !w.keepsClaims {
				claiming = append(claiming, w.stream)
			}
			for _, claim := range w.claims {
				wanted[claim] = w.stream
			}
		}
	}

	reads := &pgx.Batch{}
	reads.Queue(receiptsQuery, uuids(commands)).Query(l.receipts.scan)
	if len(claiming) > 0 {
		scopes, values, _ := wanted.columns()
		reads.Queue(holdersQuery, scopes, values, uuids(claiming)).Query(l.holders.scan)
	}
	reads.Queue(`
		SELECT id, coalesce((SELECT max(version) FROM events WHERE stream_id = id), 0)
		FROM unnest($1::uuid[]) AS id`, uuids(streams)).Query(l.scanVersions)
	return l, reads
}

func (l *ledger) scanVersions(rows pgx.Rows) error {
	var (
		stream  uuid.UUID
		version int
	)
	_, err := pgx.ForEachRow(rows, []any{&stream, &version}, func() error {
		l.versions[stream] = version
		return nil
	})
	return err
}

func (l *ledger) admit(group []*pending, tip tip) []outcome {
	l.held = map[uuid.UUID][]Claim{}
	for claim, holder := range l.holders {
		l.held[holder] = append(l.held[holder], claim)
	}
	outcomes := make([]outcome, len(group))
	for i, req := range group {
		if receipt, found, err := l.receipts.find(req.cmd); found {
			outcomes[i] = outcome{receipt, err}
		} else if err := l.check(req); err != nil {
			outcomes[i] = outcome{err: err}
		} else {
			outcomes[i] = outcome{receipt: l.enter(req, &tip)}
		}
	}
	return outcomes
}

func (l *ledger) check(req *pending) error {
	own := holders{}
	for _, w := range req.writes {
		if l.versions[w.stream] != w.records[0].Version-1 {
			return ErrStale
		}
		for _, claim := range w.claims {
			for _, rivals := range []holders{l.holders, own} {
				if holder, taken := rivals[claim]; taken && holder != w.stream {
					return &TakenError{Claim: claim, Holder: holder}
				}
			}
			own[claim] = w.stream
		}
	}
	return nil
}

func (l *ledger) enter(req *pending, tip *tip) Receipt {
	var (
		receipt Receipt
		cause   int64
	)
	for _, w := range req.writes {
		for _, r := range w.records {
			if r.Stream = w.stream; w.kind == PersonKind {
				r.CausedBy = cause
			}
			r.Position, r.RecordedAt = tip.advance()
			r.RecordedOn = civil.DateOf(r.RecordedAt.In(req.cmd.Zone))
			l.events.add(req.cmd, w.kind, r)
			receipt = Receipt{Stream: w.stream, Version: r.Version, Position: r.Position, RecordedAt: r.RecordedAt}
		}
		l.versions[w.stream] = receipt.Version
		l.claim(w)
		// Only an approval is a cause. A request that is erased goes along with the person's event.
		if w.records[len(w.records)-1].Type == (request.Approved{}).Type() {
			cause = receipt.Position
		}
	}
	for _, r := range req.lists {
		l.lists.add(r)
	}
	l.besides = append(l.besides, req.cmd.Besides...)
	l.receipts[req.cmd.ID] = issued{receipt, req.cmd.Fingerprint}
	l.issued[req.cmd.ID] = l.receipts[req.cmd.ID]
	return receipt
}

func (l *ledger) claim(w write) {
	old := l.held[w.stream]
	if w.keepsClaims || len(old) == len(w.claims) && !slices.ContainsFunc(w.claims, func(c Claim) bool { return l.holders[c] != w.stream }) {
		return
	}
	for _, claim := range old {
		delete(l.holders, claim)
	}
	for _, claim := range w.claims {
		l.holders[claim] = w.stream
	}
	l.held[w.stream] = w.claims
	l.reclaimed = append(l.reclaimed, w.stream)
}

func (l *ledger) queue(batch *pgx.Batch) {
	if len(l.issued) == 0 {
		return
	}
	l.events.queue(batch)
	l.issued.queue(batch)
	if len(l.reclaimed) > 0 {
		claims := holders{}
		for _, stream := range l.reclaimed {
			for _, claim := range l.held[stream] {
				claims[claim] = stream
			}
		}
		claims.queueReplace(batch, l.reclaimed, "")
	}
	for _, besides := range l.besides {
		besides(batch)
	}
	for _, r := range l.lists {
		r.Queue(batch)
	}
}

// advance hands out the next position and its instant: the clock, but at least
// 1 µs after both the previous event and the seal. Every stamp rests on this.
func (t *tip) advance() (int64, time.Time) {
	t.position++
	t.complete = t.complete.Add(time.Microsecond)
	if clock := t.clock.Truncate(time.Microsecond); clock.After(t.complete) {
		t.complete = clock
	}
	return t.position, t.complete
}
