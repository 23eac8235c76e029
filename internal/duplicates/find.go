package duplicates

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/access"
	"domicile/internal/eventstore"
	"domicile/internal/match"
)

// Effort bounds the search among the latest events, which the report may not have reached.
type Effort struct {
	all    int // everybody in this many events is compared
	sifted int // and in this many, those whose event repeats a typed value to the letter
	most   int // but no more people than this
}

// A user can wait some milliseconds, while a program may send thousands of people in a second.
var (
	ForUser    = Effort{all: 200, sifted: 10_000, most: 250}
	ForProgram = Effort{sifted: 100, most: 4}
)

const checkpoint = `(SELECT position FROM checkpoints WHERE name = '` + Report + `')`

const recentQuery = `
	SELECT stream_id FROM (SELECT max(position) AS head FROM events) AS log, LATERAL (
		SELECT stream_id FROM events
		WHERE position > greatest(head - $2, ` + checkpoint + `) AND stream_kind || '' = 'person' -- by position, and by no other index
		  AND (position > head - $1 OR ARRAY[data->>'family_name', data->>'born_on', data->>'email', data #>> '{address, street}'] && $4)
		ORDER BY position DESC LIMIT $3) AS recent`

// Double is somebody in the register whom a new person may be.
type Double struct {
	Person *domain.Person
	match.Match
}

// Seen returns a person's profile without the addresses that the sender is denied, which a question would otherwise confirm.
func Seen(ctx context.Context, p *domain.Person) match.Profile {
	profile := match.Of(p)
	if access.In(ctx).Withholds(p.Protected()) {
		profile.Homes = nil
	}
	return profile
}

// Find returns whom typed values resemble, likeliest first. The report only leads to them: each is judged as they are now,
// and only if the sender may see them.
func Find(ctx context.Context, store *eventstore.Store, details domain.Details, address domain.Address, effort Effort) ([]Double, error) {
	var (
		profile = match.Typed(details, address)
		keys    = profile.Keys()
		held    = holders{}
		recent  []uuid.UUID
		batch   = &pgx.Batch{}
	)
	if len(keys) == 0 {
		return nil, nil
	}
	typed := slices.DeleteFunc([]string{details.Name.Family, details.Particulars.BornOn, details.Email, address.Street}, func(s string) bool { return s == "" })
	batch.Queue(eventstore.ByKey)
	// In this order, a step of the worker in between hides nobody.
	batch.Queue(recentQuery, effort.all, effort.sifted, effort.most, typed).Query(func(rows pgx.Rows) (err error) {
		recent, err = pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
		return err
	})
	batch.Queue(holdersQuery, holdersArgs(keys, nil)...).Query(held.scan)
	if err := store.Seen().SendBatch(access.Lift(ctx), batch).Close(); err != nil {
		return nil, fmt.Errorf("look for doubles: %w", err)
	}
	ids := distinct(append(recent, held.candidates(keys)...))
	if len(ids) == 0 {
		return nil, nil
	}
	people, err := store.People(ctx, ids)
	if err != nil {
		return nil, err
	}
	var doubles []Double
	for _, p := range people {
		known := Seen(ctx, p)
		if access.In(ctx).Withholds(p.Protected()) && !slices.ContainsFunc(known.Keys(), func(key match.Key) bool { return slices.Contains(keys, key) }) {
			continue // only their address can have led to them
		}
		if m, likely := match.Compare(known, profile, held.crowded); likely && p.Listed() {
			doubles = append(doubles, Double{p, m})
		}
	}
	slices.SortStableFunc(doubles, func(a, b Double) int { return cmp.Compare(b.Score, a.Score) })
	return doubles, nil
}

// Candidates returns whom some keys lead to, and everybody who has changed since the report's checkpoint, however many those are.
func Candidates(ctx context.Context, q eventstore.Querier, keys []match.Key) ([]uuid.UUID, match.Crowded, error) {
	var reached int64
	if err := q.QueryRow(ctx, `SELECT coalesce(`+checkpoint+`, 0)`).Scan(&reached); err != nil {
		return nil, nil, fmt.Errorf("read the checkpoint of %s: %w", Report, err)
	}
	held := holders{}
	if err := held.read(ctx, q, keys, nil); err != nil {
		return nil, nil, err
	}
	recent, err := eventstore.Changed(ctx, q, eventstore.PersonKind, reached, eventstore.Latest)
	return distinct(append(recent, held.candidates(keys)...)), held.crowded, err
}
