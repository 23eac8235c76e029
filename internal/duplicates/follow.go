package duplicates

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
	"domicile/internal/match"
)

// Pairs keeps the profiles, and the keys and the pairs that follow from them. The engine of the reports calls it under the report's lock.
type Pairs struct{}

// Follow queues what changes if the set's people are all that is left of some streams.
//
// A key that becomes crowded, or stops being so, has its other holders judged again.
// The pairs therefore depend on the profiles alone, and not on the order or the chunks in which those came.
func (Pairs) Follow(ctx context.Context, q eventstore.Querier, ids []uuid.UUID, set eventstore.Set, writes *pgx.Batch) error {
	old, err := readKeys(ctx, q, ids)
	if err != nil {
		return err
	}
	v := newView(q)
	for _, id := range ids {
		v.rows[id] = Row{}
	}
	var fresh []Row
	for _, p := range set.People {
		if p.Listed() {
			row := RowOf(p)
			v.rows[p.ID()], fresh = row, append(fresh, row)
		}
	}
	if err := v.queueProfiles(old, fresh, writes); err != nil {
		return err
	}
	others, err := v.moveKeys(ctx, old, fresh, writes)
	if err != nil {
		return err
	}
	affected, err := v.withPartners(ctx, distinct(append(others, ids...)))
	if err != nil {
		return err
	}
	wrong, lacking, err := v.differences(ctx, affected)
	if err != nil {
		return err
	}
	const given = `json_populate_recordset(NULL::duplicate_pairs, $1::json)`
	if err := queueRows(writes, `DELETE FROM duplicate_pairs WHERE (person_a, person_b) IN (SELECT person_a, person_b FROM `+given+`)`, wrong); err != nil {
		return err
	}
	return queueRows(writes, `INSERT INTO duplicate_pairs SELECT * FROM `+given, lacking)
}

// queueProfiles writes only those that differ.
func (v *view) queueProfiles(old, fresh []Row, writes *pgx.Batch) error {
	const given = `json_populate_recordset(NULL::duplicate_profiles, $1::json)`
	gone := slices.DeleteFunc(slices.Clone(old), func(row Row) bool { return v.rows[row.Person].Person != uuid.Nil })
	if err := queueRows(writes, `DELETE FROM duplicate_profiles WHERE person_id IN (SELECT person_id FROM `+given+`)`, gone); err != nil {
		return err
	}
	return queueRows(writes, `
		MERGE INTO duplicate_profiles old USING `+given+` AS due ON old.person_id = due.person_id
		WHEN MATCHED AND (old.keys, old.profile) <> (due.keys, due.profile) THEN UPDATE SET profile = due.profile, keys = due.keys
		WHEN NOT MATCHED THEN INSERT VALUES (due.person_id, due.profile, due.keys)`, fresh)
}

// queueRows gives a statement its rows as JSON, and leaves it out if there are none.
func queueRows[R Row | pair](writes *pgx.Batch, sql string, rows []R) error {
	if len(rows) == 0 {
		return nil
	}
	encoded, err := json.Marshal(rows)
	if err == nil {
		writes.Queue(sql, encoded)
	}
	return err
}

// moveKeys takes the view's people from their old keys to their fresh ones. It returns who holds a key that has crossed its limit.
func (v *view) moveKeys(ctx context.Context, old, fresh []Row, writes *pgx.Batch) (others []uuid.UUID, _ error) {
	leaving := map[match.Key]int{}
	for _, key := range keysOf(old) {
		leaving[key]++
	}
	if err := v.holders.read(ctx, v.q, slices.Concat(keysOf(old), keysOf(fresh)), leaving); err != nil {
		return nil, err
	}
	before := maps.Clone(v.holders)
	for key, held := range before {
		v.holders[key] = slices.DeleteFunc(slices.Clone(held), func(id uuid.UUID) bool { _, changes := v.rows[id]; return changes })
	}
	var gone, come keyRows
	for _, row := range old {
		for _, key := range row.Keys {
			if !slices.Contains(v.rows[row.Person].Keys, key) {
				gone.add(key, row.Person)
			}
		}
	}
	for _, row := range fresh {
		for _, key := range row.Keys {
			if v.holders[key] = append(v.holders[key], row.Person); !slices.Contains(before[key], row.Person) {
				come.add(key, row.Person)
			}
		}
	}
	const given = `SELECT * FROM unnest($1::bigint[], $2::uuid[])`
	gone.queue(writes, `DELETE FROM duplicate_keys WHERE (key, person_id) IN (`+given+`)`)
	come.queue(writes, `INSERT INTO duplicate_keys `+given+` ON CONFLICT DO NOTHING`) // not all holders of a crowded key were read
	for key, held := range before {
		if before.crowded(key) != v.holders.crowded(key) {
			others = append(others, held...)
		}
	}
	return others, nil
}

// keyRows are rows of duplicate_keys, column by column.
type keyRows struct {
	keys   []int64
	people [][16]byte
}

func (r *keyRows) add(key match.Key, person uuid.UUID) {
	r.keys, r.people = append(r.keys, int64(key)), append(r.people, person)
}

func (r *keyRows) queue(writes *pgx.Batch, sql string) {
	if len(r.keys) > 0 {
		writes.Queue(sql, r.keys, r.people)
	}
}

const (
	strayKeys  = `duplicate_keys k WHERE NOT EXISTS (SELECT FROM duplicate_profiles p WHERE p.person_id = k.person_id AND k.key = ANY(p.keys))`
	strayPairs = `duplicate_pairs WHERE NOT EXISTS (SELECT FROM duplicate_profiles WHERE person_id = person_a)`
)

// Sweep queues the removal of what no profile leads to, and [Pairs.Follow] would therefore never find.
func (Pairs) Sweep(writes *pgx.Batch) {
	writes.Queue(`SET LOCAL enable_seqscan = on`)
	writes.Queue(`DELETE FROM ` + strayKeys)
	writes.Queue(`DELETE FROM ` + strayPairs)
}

// Strays is SQL for a sentence about each person whose keys or pairs do not belong to a profile, or whose keys are lacking.
func (Pairs) Strays() string {
	return `
		SELECT format('person %s has wrong keys', person_id) FROM (
			SELECT key, person_id FROM duplicate_keys) AS stored
			FULL JOIN (SELECT unnest(keys) AS key, person_id FROM duplicate_profiles) AS due USING (key, person_id)
		WHERE stored.key IS NULL OR due.key IS NULL
		UNION SELECT format('person %s has a pair, but no profile', person_a) FROM ` + strayPairs
}

// Check tells of each pair that does not follow from the stored profiles, and whose first person is among some.
func (Pairs) Check(ctx context.Context, q eventstore.Querier, ids []uuid.UUID, found func(what string)) error {
	wrong, lacking, err := newView(q).differences(ctx, ids)
	told := map[couple]bool{}
	for _, p := range slices.Concat(wrong, lacking) {
		if !told[p.couple] && slices.Contains(ids, p.A) {
			told[p.couple] = true
			found(fmt.Sprintf("the pair of %s and %s differs", p.A, p.B))
		}
	}
	return err
}
