// Package duplicates keeps and reads the tables of the duplicates report, with which [match] finds doubles in the whole register.
//
// A person's profile and keys depend on that person alone. The table of keys and the pairs follow from all profiles:
// two people are linked if they share a key that is not crowded, compare as likely, and were not told apart.
// The pairs are those links, and what [match.Circle] makes of them.
package duplicates

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/match"
)

// Report is the name of the report, and of its checkpoint.
const Report = "duplicates"

// Row is a row of duplicate_profiles.
type Row struct {
	Person  uuid.UUID     `json:"person_id"`
	Profile match.Profile `json:"profile"`
	Keys    []match.Key   `json:"keys"`
}

// RowOf returns a listed person's row.
func RowOf(p *domain.Person) Row {
	profile := match.Of(p)
	return Row{p.ID(), profile, append([]match.Key{}, profile.Keys()...)}
}

func readRows(ctx context.Context, q eventstore.Querier, ids []uuid.UUID) ([]Row, error) {
	return readColumns(ctx, q, "person_id, keys, profile", ids)
}

// readKeys returns rows without their profiles.
func readKeys(ctx context.Context, q eventstore.Querier, ids []uuid.UUID) ([]Row, error) {
	return readColumns(ctx, q, "person_id, keys, NULL::jsonb", ids)
}

func readColumns(ctx context.Context, q eventstore.Querier, columns string, ids []uuid.UUID) ([]Row, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	rows, _ := q.Query(ctx, `SELECT `+columns+` FROM duplicate_profiles WHERE person_id = ANY($1)`, raw(ids))
	found, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (r Row, _ error) {
		var (
			keys    []int64
			profile []byte
		)
		err := row.Scan((*[16]byte)(&r.Person), &keys, &profile)
		for _, key := range keys {
			r.Keys = append(r.Keys, match.Key(key))
		}
		if err == nil && profile != nil {
			err = json.Unmarshal(profile, &r.Profile)
		}
		return r, err
	})
	if err != nil {
		return nil, fmt.Errorf("read profiles: %w", err)
	}
	return found, nil
}

// raw spares the driver from turning each id into text and back.
func raw(ids []uuid.UUID) [][16]byte {
	all := make([][16]byte, len(ids))
	for i, id := range ids {
		all[i] = id
	}
	return all
}

// holders says who holds each key. Of a crowded one it has just enough to show that.
type holders map[match.Key][]uuid.UUID

// holdersQuery takes keys, and how many holders of each to read. The order makes it walk the index, and stop there.
const holdersQuery = `
	SELECT wanted.key, person_id FROM unnest($1::bigint[], $2::int[]) AS wanted (key, most),
	LATERAL (SELECT person_id FROM duplicate_keys k WHERE k.key = wanted.key ORDER BY person_id LIMIT most) AS held`

// holdersArgs asks for one holder more than each key's limit, and for as many more as are leaving it.
func holdersArgs(keys []match.Key, leaving map[match.Key]int) []any {
	wanted, most := make([]int64, len(keys)), make([]int32, len(keys))
	for i, key := range keys {
		wanted[i], most[i] = int64(key), int32(key.Limit()+1+leaving[key])
	}
	return []any{wanted, most}
}

func (h holders) scan(rows pgx.Rows) error {
	var (
		key    int64
		person [16]byte
	)
	_, err := pgx.ForEachRow(rows, []any{&key, &person}, func() error {
		h[match.Key(key)] = append(h[match.Key(key)], person)
		return nil
	})
	if err != nil {
		return fmt.Errorf("look for candidates: %w", err)
	}
	return nil
}

// read adds the keys that h lacks.
func (h holders) read(ctx context.Context, q eventstore.Querier, keys []match.Key, leaving map[match.Key]int) error {
	var lacking []match.Key
	for _, key := range keys {
		if _, known := h[key]; !known {
			h[key], lacking = nil, append(lacking, key)
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	slices.Sort(lacking) // neighbours share the index's pages
	rows, _ := q.Query(ctx, holdersQuery, holdersArgs(lacking, leaving)...)
	return h.scan(rows)
}

func (h holders) crowded(key match.Key) bool { return len(h[key]) > key.Limit() }

// candidates returns whom some keys lead to, once each.
func (h holders) candidates(keys []match.Key) (people []uuid.UUID) {
	for _, key := range keys {
		if !h.crowded(key) {
			people = append(people, h[key]...)
		}
	}
	return distinct(people)
}

func compareIDs(a, b uuid.UUID) int { return slices.Compare(a[:], b[:]) }

func distinct(ids []uuid.UUID) []uuid.UUID {
	slices.SortFunc(ids, compareIDs)
	return slices.Compact(ids)
}

func keysOf(rows []Row) (keys []match.Key) {
	for _, row := range rows {
		keys = append(keys, row.Keys...)
	}
	return keys
}
