package projections

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/internal/access"
	"domicile/internal/eventstore"
	"domicile/internal/platform/schema"
)

const (
	// replicaPatience is the most that a silent replica adds to a request.
	replicaPatience = 3 * time.Second
	// replicaRest is how long a replica that has failed is left alone.
	replicaRest = 5 * time.Second
)

var (
	errReplicaBehind = errors.New("the replica lacks a change that the reader must see")
	errForeignLog    = errors.New("the replica holds another log than the primary")
)

// replica is a streaming copy of the database. It only ever takes load off the primary: nothing depends on it.
type replica struct {
	pool    *pgxpool.Pool
	log     *slog.Logger
	retryAt atomic.Pointer[time.Time] // nil while it works

	served, behind, away atomic.Int64
}

// ReplicaReads counts the reads that were meant for the replica. The primary has answered those that found it behind or away.
type ReplicaReads struct {
	Served, Behind, Away int64
	Failing              bool // when it was last asked
}

// ReplicaReads counts since the process began. It returns false without a replica.
func (r *Reader) ReplicaReads() (ReplicaReads, bool) {
	if r.replica == nil {
		return ReplicaReads{}, false
	}
	return ReplicaReads{r.replica.served.Load(), r.replica.behind.Load(), r.replica.away.Load(), r.replica.retryAt.Load() != nil}, true
}

// UseReplica has the lists of people and the reports read from pool, where [AllowReplica] says so. Call it before the first read.
func (r *Reader) UseReplica(pool *pgxpool.Pool, log *slog.Logger) {
	r.replica = &replica{pool: pool, log: log}
}

// mustSee is what rows from a replica have to contain.
type mustSee struct {
	actor    uuid.UUID
	position int64
	instant  time.Time // everything recorded until then
}

type mustSeeKey struct{}

// AllowReplica is for rows that are shown, and decide nothing. They may then come from the replica, if that has
// reached position and has every erasure, every protection and all that actor has saved. Both may be zero. Otherwise the primary answers.
func AllowReplica(ctx context.Context, actor uuid.UUID, position int64) context.Context {
	return context.WithValue(ctx, mustSeeKey{}, mustSee{actor: actor, position: position})
}

// covering keeps a replica from answering for an instant that it has not reached. The past then reads the same on every server.
func covering(ctx context.Context, instant time.Time) context.Context {
	must, allowed := ctx.Value(mustSeeKey{}).(mustSee)
	if !allowed {
		return ctx
	}
	must.instant = instant.Truncate(time.Microsecond)
	return context.WithValue(ctx, mustSeeKey{}, must)
}

// readAnywhere is read for rows that go by where people live, which the replica may serve. fn may run twice, and must then start afresh.
func (r *Reader) readAnywhere(ctx context.Context, report string, fn func(tx pgx.Tx) error) (Freshness, error) {
	fresh, err := r.readEither(ctx, report, fn)
	return fresh.byPlace(), err
}

func (r *Reader) readEither(ctx context.Context, report string, fn func(tx pgx.Tx) error) (Freshness, error) {
	must, allowed := ctx.Value(mustSeeKey{}).(mustSee)
	if !allowed || r.replica == nil {
		return r.read(ctx, report, fn)
	}
	if !r.replica.worthTrying() {
		r.replica.away.Add(1)
		return r.read(ctx, report, fn)
	}
	fresh, replicaErr := r.readReplica(ctx, must, report, fn)
	switch {
	case replicaErr == nil:
		r.replica.works()
		r.replica.served.Add(1)
		return fresh, nil
	case errors.Is(replicaErr, errReplicaBehind):
		r.replica.works()
		r.replica.behind.Add(1)
		return r.read(ctx, report, fn)
	}
	fresh, err := r.read(ctx, report, fn)
	// What fails on both is no fault of the replica.
	if err == nil {
		r.replica.away.Add(1)
		r.replica.failed(replicaErr)
	}
	return fresh, err
}

// readReplica takes the stamp from the replica's own snapshot. That is true there too, since commits are replayed in their order.
func (r *Reader) readReplica(ctx context.Context, must mustSee, report string, fn func(tx pgx.Tx) error) (Freshness, error) {
	ctx, cancel := context.WithTimeout(ctx, replicaPatience)
	defer cancel()
	conn, err := r.replica.pool.Acquire(ctx)
	if err != nil {
		return Freshness{}, fmt.Errorf("connect to the replica: %w", err)
	}
	defer conn.Release()
	// The queries of fn run under the request's longer context, so only closing the socket ends them.
	socket := conn.Conn().PgConn().Conn()
	keep := context.AfterFunc(ctx, func() { _ = socket.Close() })
	defer func() {
		if !keep() {
			_ = conn.Conn().Close(ctx) // or the pool would hand it out again
		}
	}()

	var lacking bool
	fresh, err := r.readIn(ctx, conn, report, func(tx pgx.Tx, fresh Freshness) (err error) {
		if fresh.Position < must.position || fresh.UpTo.Before(must.instant) {
			return errReplicaBehind
		}
		if lacking, err = r.compareWithPrimary(access.Lift(ctx), tx, fresh, must.actor); err != nil {
			return err
		}
		return fn(tx)
	})
	fresh.Behind = fresh.Behind || lacking
	return fresh, err
}

// compareWithPrimary says whether rows from the replica lack changes to people, and refuses them if they may not.
// Asking the log needs no cookie, and so holds for imports, for other browsers, and for saves whose answer was lost.
func (r *Reader) compareWithPrimary(ctx context.Context, replica pgx.Tx, at Freshness, actor uuid.UUID) (lacking bool, _ error) {
	var (
		version    int
		recordedAt *time.Time
	)
	err := replica.QueryRow(ctx, `SELECT (`+schema.VersionQuery+`), (SELECT recorded_at FROM events WHERE position = $1)`, at.Position).Scan(&version, &recordedAt)
	if err != nil {
		return false, fmt.Errorf("identify the replica: %w", err)
	}

	const maxLag = 10_000 // events. It bounds this query
	var sameLog, tooOld bool
	err = r.whole.QueryRow(ctx, `
		SELECT (SELECT recorded_at FROM events WHERE position = $1) IS NOT DISTINCT FROM $2
		           AND NOT EXISTS (SELECT FROM events WHERE position = $1 + 1 AND recorded_at <= $8),
		       (`+schema.VersionQuery+`) <> $3 OR (SELECT coalesce(max(position), 0) FROM events) > $4
		           OR coalesce(bool_or(actor_id = nullif($5, $6::uuid) OR type IN ('PersonErased', 'AddressRedacted', 'PersonProtected')), false),
		       count(*) > 0
		FROM events WHERE position > $1 AND position <= $4 AND stream_kind = $7`,
		at.Position, recordedAt, version, at.Position+maxLag, actor, uuid.Nil, eventstore.PersonKind, at.UpTo).Scan(&sameLog, &tooOld, &lacking)
	switch {
	case err != nil:
		return false, fmt.Errorf("compare the replica with the primary: %w", err)
	case !sameLog:
		return false, errForeignLog
	case tooOld:
		return false, errReplicaBehind
	default:
		return lacking, nil
	}
}

// worthTrying lets one request after each rest find out whether a replica that failed is back.
func (p *replica) worthTrying() bool {
	at := p.retryAt.Load()
	return at == nil || time.Now().After(*at) && p.retryAt.CompareAndSwap(at, new(time.Now().Add(replicaRest)))
}

func (p *replica) failed(err error) {
	if p.retryAt.Swap(new(time.Now().Add(replicaRest))) == nil {
		p.log.Warn("the replica has failed, so lists and reports come from the primary", "error", err)
	}
}

func (p *replica) works() {
	if p.retryAt.Swap(nil) != nil {
		p.log.Info("the replica is back")
	}
}
