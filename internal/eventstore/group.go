package eventstore

import (
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain/request"
)

// groupWrite decides, under the lock, which commands of a group get in. It checks each against the
// database and against those admitted before it, so that no loser can abort the pipeline.
type groupWrite struct {
	// As read under the lock, and kept current as commands are admitted.
	receipts receipts
	versions map[uuid.UUID]int
	holders  holders
	held     map[uuid.UUID][]Claim

	// To be written.
	events     inserts
	issued     receipts
	reclaimed  []uuid.UUID
	lists      rewrites
	statements []func(*pgx.Batch)
}

func newGroupWrite() *groupWrite {
	return &groupWrite{receipts: receipts{}, versions: map[uuid.UUID]int{}, holders: holders{}, issued: receipts{}}
}

// reads finds what a group must be checked against.
func (g *groupWrite) reads(group []*pendingSave) *pgx.Batch {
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
	reads.Queue(receiptsQuery, uuids(commands)).Query(g.receipts.scan)
	if len(claiming) > 0 {
		scopes, values, _ := wanted.columns()
		reads.Queue(holdersQuery, scopes, values, uuids(claiming)).Query(g.holders.scan)
	}
	reads.Queue(`
		SELECT id, coalesce((SELECT max(version) FROM events WHERE stream_id = id), 0)
		FROM unnest($1::uuid[]) AS id`, uuids(streams)).Query(g.scanVersions)
	return reads
}

func (g *groupWrite) scanVersions(rows pgx.Rows) error {
	var (
		stream  uuid.UUID
		version int
	)
	_, err := pgx.ForEachRow(rows, []any{&stream, &version}, func() error {
		g.versions[stream] = version
		return nil
	})
	return err
}

func (g *groupWrite) admit(group []*pendingSave, head logHead) []outcome {
	g.held = map[uuid.UUID][]Claim{}
	for claim, holder := range g.holders {
		g.held[holder] = append(g.held[holder], claim)
	}
	outcomes := make([]outcome, len(group))
	for i, req := range group {
		if receipt, found, err := g.receipts.find(req.cmd); found {
			outcomes[i] = outcome{receipt, err}
		} else if err := g.check(req); err != nil {
			outcomes[i] = outcome{err: err}
		} else {
			outcomes[i] = outcome{receipt: g.enter(req, &head)}
		}
	}
	return outcomes
}

func (g *groupWrite) check(req *pendingSave) error {
	own := holders{}
	for _, w := range req.writes {
		if g.versions[w.stream] != w.records[0].Version-1 {
			return ErrStale
		}
		for _, claim := range w.claims {
			if holder, taken := g.holders[claim]; taken && holder != w.stream && !req.releases(holder, claim) {
				return &TakenError{Claim: claim, Holder: holder}
			}
			if holder, taken := own[claim]; taken && holder != w.stream {
				return &TakenError{Claim: claim, Holder: holder}
			}
			own[claim] = w.stream
		}
	}
	return nil
}

func (g *groupWrite) enter(req *pendingSave, head *logHead) Receipt {
	var (
		receipt Receipt
		cause   int64
	)
	for _, w := range req.writes {
		for _, r := range w.records {
			if r.Stream = w.stream; w.kind == PersonKind {
				r.CausedBy = cause
			}
			r.Position, r.RecordedAt = head.advance()
			r.RecordedOn = civil.DateOf(r.RecordedAt.In(req.cmd.Zone))
			g.events.add(req.cmd, w.kind, r)
			receipt = Receipt{Stream: w.stream, Version: r.Version, Position: r.Position, RecordedAt: r.RecordedAt}
		}
		g.versions[w.stream] = receipt.Version
		g.claim(w)
		// Only an approval is a cause. A request that is erased goes along with the person's event.
		if w.records[len(w.records)-1].Type == (request.Approved{}).Type() {
			cause = receipt.Position
		}
	}
	for _, r := range req.lists {
		g.lists.add(r)
	}
	g.statements = append(g.statements, req.cmd.Statements...)
	g.receipts[req.cmd.ID] = issued{receipt, req.cmd.Fingerprint}
	g.issued[req.cmd.ID] = g.receipts[req.cmd.ID]
	return receipt
}

func (g *groupWrite) claim(w write) {
	old := g.held[w.stream]
	if w.keepsClaims || len(old) == len(w.claims) && !slices.ContainsFunc(w.claims, func(c Claim) bool { return g.holders[c] != w.stream }) {
		return
	}
	for _, claim := range old {
		if g.holders[claim] == w.stream { // or the same command has passed it on already
			delete(g.holders, claim)
		}
	}
	for _, claim := range w.claims {
		g.holders[claim] = w.stream
	}
	g.held[w.stream] = w.claims
	g.reclaimed = append(g.reclaimed, w.stream)
}

func (g *groupWrite) queue(batch *pgx.Batch) {
	if len(g.issued) == 0 {
		return
	}
	g.events.queue(batch)
	g.issued.queue(batch)
	g.queueConsequences(batch)
}

// queueConsequences writes all that follows the events and their receipts.
func (g *groupWrite) queueConsequences(batch *pgx.Batch) {
	if len(g.reclaimed) > 0 {
		claims := holders{}
		for _, stream := range g.reclaimed {
			for _, claim := range g.held[stream] {
				claims[claim] = stream
			}
		}
		claims.queueReplace(batch, g.reclaimed, "")
	}
	for _, queue := range g.statements {
		queue(batch)
	}
	for _, r := range g.lists {
		r.Queue(batch)
	}
}
