package duplicates

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
	"domicile/internal/match"
)

// couple is two people, the lower id first.
type couple struct {
	A uuid.UUID `json:"person_a"`
	B uuid.UUID `json:"person_b"`
}

func coupleOf(a, b uuid.UUID) couple {
	if compareIDs(a, b) > 0 {
		return couple{b, a}
	}
	return couple{a, b}
}

// pair is a row of duplicate_pairs.
type pair struct {
	couple
	Score   int            `json:"score"`
	Reasons []match.Reason `json:"reasons"`
}

// view is the part of the tables that has been read, with the changes that are about to be written.
type view struct {
	q       eventstore.Querier
	rows    map[uuid.UUID]Row // zero for someone who has none
	holders holders
	links   map[uuid.UUID]map[uuid.UUID]match.Match
	stored  map[couple]pair
	asked   map[uuid.UUID]bool // whose stored pairs were read
}

func newView(q eventstore.Querier) *view {
	return &view{q, map[uuid.UUID]Row{}, holders{}, map[uuid.UUID]map[uuid.UUID]match.Match{}, map[couple]pair{}, map[uuid.UUID]bool{}}
}

// load returns some people's rows, and reads those that it lacks.
func (v *view) load(ctx context.Context, ids []uuid.UUID) (rows []Row, _ error) {
	var lacking []uuid.UUID
	for _, id := range ids {
		if _, known := v.rows[id]; !known {
			v.rows[id], lacking = Row{}, append(lacking, id)
		}
	}
	read, err := readRows(ctx, v.q, lacking)
	for _, row := range read {
		v.rows[row.Person] = row
	}
	for _, id := range ids {
		if row := v.rows[id]; row.Person != uuid.Nil {
			rows = append(rows, row)
		}
	}
	return rows, err
}

func (v *view) profile(id uuid.UUID) match.Profile { return v.rows[id].Profile }

func (v *view) toldApart(a, b uuid.UUID) bool {
	return slices.Contains(v.profile(a).Distinct, b) || slices.Contains(v.profile(b).Distinct, a)
}

// link compares some people with their candidates, and returns all whom they resemble.
func (v *view) link(ctx context.Context, ids []uuid.UUID) (linked []uuid.UUID, _ error) {
	rows, err := v.load(ctx, slices.DeleteFunc(slices.Clone(ids), func(id uuid.UUID) bool { return v.links[id] != nil }))
	if err != nil {
		return nil, err
	}
	keys := keysOf(rows)
	if err := v.holders.read(ctx, v.q, keys, nil); err != nil {
		return nil, err
	}
	if _, err := v.load(ctx, v.holders.candidates(keys)); err != nil {
		return nil, err
	}
	for _, row := range rows {
		links := map[uuid.UUID]match.Match{}
		for _, other := range v.holders.candidates(row.Keys) {
			if c := coupleOf(row.Person, other); c.A != c.B && !v.toldApart(c.A, c.B) {
				if m, likely := match.Compare(v.profile(c.A), v.profile(c.B), v.holders.crowded); likely {
					links[other] = m
				}
			}
		}
		v.links[row.Person] = links
	}
	for _, id := range ids {
		linked = slices.AppendSeq(linked, maps.Keys(v.links[id]))
	}
	return distinct(linked), nil
}

// duePairs returns every pair that some people are in.
func (v *view) duePairs(ctx context.Context, ids []uuid.UUID) (map[couple]pair, error) {
	thirds, err := v.link(ctx, ids)
	if err == nil {
		_, err = v.link(ctx, thirds)
	}
	if err != nil {
		return nil, err
	}
	due := map[couple]pair{}
	for _, id := range ids {
		for other, m := range match.Circle(id, compareIDs, func(id uuid.UUID) map[uuid.UUID]match.Match { return v.links[id] }, v.profile, v.holders.crowded) {
			if c := coupleOf(id, other); !v.toldApart(id, other) {
				due[c] = pair{c, m.Score, m.Reasons}
			}
		}
	}
	return due, nil
}

// readStored adds the stored pairs of some people.
func (v *view) readStored(ctx context.Context, ids []uuid.UUID) error {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id uuid.UUID) bool { return v.asked[id] })
	if len(ids) == 0 {
		return nil
	}
	for _, id := range ids {
		v.asked[id] = true
	}
	var p pair
	rows, _ := v.q.Query(ctx, `
		SELECT person_a, person_b, score, reasons FROM duplicate_pairs WHERE person_a = ANY($1)
		UNION ALL SELECT person_a, person_b, score, reasons FROM duplicate_pairs WHERE person_b = ANY($1)`, raw(ids))
	_, err := pgx.ForEachRow(rows, []any{&p.A, &p.B, &p.Score, &p.Reasons}, func() error {
		v.stored[p.couple], p.Reasons = p, nil
		return nil
	})
	if err != nil {
		return fmt.Errorf("read pairs: %w", err)
	}
	return nil
}

// withPartners adds all who were or will be in a pair with one of some people, since those may be the third of two others.
func (v *view) withPartners(ctx context.Context, ids []uuid.UUID) ([]uuid.UUID, error) {
	partners, err := v.link(ctx, ids)
	if err == nil {
		err = v.readStored(ctx, ids)
	}
	for c := range v.stored {
		partners = append(partners, c.A, c.B)
	}
	return distinct(append(partners, ids...)), err
}

// differences returns the stored pairs of some people that should not be as they are, and the pairs that are lacking.
// The view must not have read the pairs of anybody else.
func (v *view) differences(ctx context.Context, ids []uuid.UUID) (wrong, lacking []pair, _ error) {
	due, err := v.duePairs(ctx, ids)
	if err == nil {
		err = v.readStored(ctx, ids)
	}
	if err != nil {
		return nil, nil, err
	}
	for c, stored := range v.stored {
		if p, ok := due[c]; ok && p.Score == stored.Score && slices.Equal(p.Reasons, stored.Reasons) {
			delete(due, c)
		} else {
			wrong = append(wrong, stored)
		}
	}
	return wrong, slices.Collect(maps.Values(due)), nil
}
