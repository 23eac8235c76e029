package bench_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/platform/country"
	"domicile/internal/platform/search"
	"domicile/internal/testing/apptest"
)

// makeReporting is [makePlain] for the program that keeps reports. Nearly all moves want the same month's total, and would
// commit one after another. So each connection counts in a row of its own, and a reader adds those up.
func makeReporting(b testing.TB, url string) {
	makePlain(b, url)
	p := openPlain(b, url)
	_, err := p.pool.Exec(b.Context(), `
		ALTER TABLE moves_totals ADD COLUMN share integer NOT NULL DEFAULT 0,
			DROP CONSTRAINT moves_totals_pkey, ADD PRIMARY KEY (month, kind, country, share)`)
	apptest.Must(b, err)
	p.pool.Close()
}

// moveWithReports is the best plain program that also keeps the product's reports and history, in the move's one round trip.
//
// A person's rows are safe under the lock on their version. Totals are shared, so they come last, table by table and in the order of
// their keys, which rules out a deadlock.
// It does no more than it must: a total that falls to zero stays, and it looks neither for duplicates nor for faults in the new address.
func (p plain) moveWithReports(ctx context.Context, m move) error {
	person, residence := [16]byte(m.Person), [16]byte(uuid.New())
	a, day := m.Address, m.On.In(time.UTC)
	batch := m.statements(residence)
	batch.Queue(`INSERT INTO moves VALUES ($1, $2, 'move', $3, 1)`, person, day, a.Country)
	batch.Queue(`
		INSERT INTO known_addresses (person_id, residence_id, known_from, first_day, last_day, since, street, extra, postal_code, city, region, country, search)
		VALUES ($1, $2, now(), $3, '9999-12-31', $3, $4, '', $5, $6, '', $7, $8)`,
		person, residence, day, a.Street, a.PostalCode, a.City, a.Country, search.Index(a.Street, a.PostalCode, a.City))
	batch.Queue(`
		INSERT INTO moves_totals AS t VALUES ($1, 'move', $2, 1, pg_backend_pid())
		ON CONFLICT (month, kind, country, share) DO UPDATE SET total = t.total + 1`, day.AddDate(0, 0, 1-day.Day()), a.Country)
	batch.Queue(`
		WITH ended AS (
			UPDATE known_addresses SET last_day = $2::date - 1, until = $2::date - 1, open_until = now()
			WHERE person_id = $1 AND known_until IS NULL AND until IS NULL AND first_day < $2 RETURNING country, city),
		route AS (INSERT INTO relocations SELECT $1, $2, country, city, $3, $4 FROM ended RETURNING *)
		INSERT INTO relocations_totals AS t SELECT from_country, from_city, to_country, to_city, 1 FROM route
		ON CONFLICT (from_country, from_city, to_country, to_city) DO UPDATE SET total = t.total + 1`, person, day, a.Country, a.City)
	batch.Queue(`
		WITH ended AS (
			UPDATE data_quality SET last_day = $2::date - 1
			WHERE person_id = $1 AND last_day >= $2 AND wording_id <> '00000000-0000-0000-0000-000000000000' RETURNING *),
		begun AS (
			INSERT INTO data_quality (person_id, first_day, last_day, kind, wording_id, residence_id, country, code, value, hint, area, city_key, city)
			SELECT $1, '0001-01-01', coalesce(left_on, last_day), 'place', $3, $3, $4, '', $5, '', $6, $7, $8
			FROM employees WHERE person_id = $1 AND last_day = '9999-12-31' RETURNING *)
		INSERT INTO data_quality_totals AS t
		SELECT kind, country, area, city_key, city, sum(sign) FROM (SELECT *, -1 AS sign FROM ended UNION ALL SELECT *, 1 FROM begun) AS changed
		WHERE (SELECT last_day FROM begun) = '9999-12-31' GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5
		ON CONFLICT (kind, country, area, city_key, city) DO UPDATE SET total = t.total + excluded.total`,
		person, day, residence, a.Country, a.PostalCode, country.Of(a.Country).Area(a.PostalCode), country.CityKey(a.City), a.City)
	batch.Queue(`
		WITH ended AS (
			UPDATE headcount h SET last_day = $2::date - 1 FROM headcount was
			WHERE was.person_id = $1 AND was.last_day >= $2 AND h.person_id = $1 AND h.ctid = was.ctid
			RETURNING was.*),
		begun AS (INSERT INTO headcount SELECT $1, $2, last_day, $3, $4 FROM ended RETURNING *)
		INSERT INTO headcount_totals AS t
		SELECT country, city, sum(sign) FROM (SELECT *, -1 AS sign FROM ended UNION ALL SELECT *, 1 FROM begun) AS changed
		WHERE last_day = '9999-12-31' GROUP BY 1, 2 ORDER BY 1, 2
		ON CONFLICT (country, city) DO UPDATE SET total = t.total + excluded.total`, person, day, a.Country, a.City)
	return p.send(ctx, batch)
}

func TestThePlainProgramKeepsTheSameReportsAsTheWorker(t *testing.T) {
	const people = 60
	ours, theirs := smallOffice(t, people), smallOffice(t, people)
	makeReporting(t, theirs.URL)
	program, clerks, dice := openPlain(t, theirs.URL), newCrowd(t, ours), rand.New(rand.NewPCG(1, 4))

	var last domain.Address
	for i := range 3 * people {
		person := i / 2 % people
		m := clerks.moveOf(person, dice)
		if i%8 == 1 { // within the city
			m.Address.PostalCode, m.Address.City, m.Address.Country = last.PostalCode, last.City, last.Country
		}
		apptest.Must(t, errors.Join(sender(ours)(t.Context(), m), program.moveWithReports(t.Context(), m)))
		clerks.versions[person]++
		last = m.Address
	}
	ours.CatchUp()

	// Each program draws its own ids, and has its own instants, of which only the order can agree.
	const withoutIDs = `SELECT (to_jsonb(t) - '{residence_id, wording_id, known_from, known_until, open_until}'::text[])::text`
	nth := func(instant string) string {
		return ` || ' ' || (SELECT count(DISTINCT known_from) FROM known_addresses WHERE person_id = t.person_id AND known_from <= t.` + instant + `)`
	}
	queries := []string{withoutIDs + nth("known_from") + nth("known_until") + nth("open_until") + ` FROM known_addresses t`}
	for _, table := range []string{"residences", "known_people", "moves", "relocations", "headcount", "data_quality"} {
		queries = append(queries, withoutIDs+` FROM `+table+` t`)
	}
	for _, table := range []string{"moves_totals", "relocations_totals", "headcount_totals", "data_quality_totals"} {
		queries = append(queries, `
			SELECT key || ' ' || sum(total) FROM (SELECT (to_jsonb(t) - 'total' - 'share')::text AS key, total FROM `+table+` t) AS shares
			GROUP BY key HAVING sum(total) <> 0`)
	}
	for _, query := range queries {
		want := ours.Strings(query + ` ORDER BY 1`)
		if diff := cmp.Diff(want, theirs.Strings(query+` ORDER BY 1`)); diff != "" || len(want) == 0 {
			t.Errorf("%s has %d rows (-worker +plain):\n%s", query, len(want), diff)
		}
	}
}

// smallOffice has people with some years of history, among them leavers and a doubtful postcode. It is the same each time.
func smallOffice(t *testing.T, people int) *apptest.App {
	a, dice := apptest.Open(t), rand.New(rand.NewPCG(1, 1))
	start := civil.DateOf(time.Now()).AddYears(-years)
	var office eventstore.Set
	for person := range people {
		p := domain.NewPerson(idOf(person))
		apptest.Must(t, hire(p, person, dice, start))
		for year := range person % 5 {
			apptest.Must(t, live(p, dice, start.AddYears(1+year)))
		}
		if person%10 == 0 {
			apptest.Must(t, p.Move(domain.Address{Street: "Weg 1", PostalCode: "123", City: "Bonn", Country: "DE"}, start.AddYears(years-1)))
		}
		office.People = append(office.People, p)
	}
	_, err := a.Store.Save(t.Context(), eventstore.Command{ID: uuid.New(), Zone: time.UTC}, office)
	apptest.Must(t, err)
	a.CatchUp()
	return a
}
