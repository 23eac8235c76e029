package projections

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/platform/country"
)

// Whether a city is odd depends on other people's addresses, but a person's rows may depend on that person alone.
// So the report has a row for every address, and its totals count them by place. A query judges those totals, and then
// picks the rows of the odd places. Both are under one checkpoint, so the findings are exactly those of the stamp.

// placeKind is the kind of those rows. It is no fault, and never shown.
const placeKind = "place"

// locality is what the rows of the kind place are counted by.
type locality struct {
	Area    string `json:"area"`
	CityKey string `json:"city_key"`
	City    string `json:"city"`
}

func placeRow(during span, r domain.Residence, w domain.Wording) faultRow {
	a := w.Address
	return faultRow{
		during,
		Fault{Kind: placeKind, Residence: r.ID, Wording: w.ID, Country: a.Country, Value: a.PostalCode},
		locality{country.Of(a.Country).Area(a.PostalCode), country.CityKey(a.City), a.City},
	}
}

// placeKey names a place in SQL, as an index does.
const placeKey = `(country || area || '/' || city)`

// verdict is what one rule has found among the places.
type verdict struct {
	kind      FaultKind
	code      string
	value     string            // SQL
	usual     map[string]string // the city that other addresses have, by placeKey
	addresses int
}

// placeGroups holds the places that a rule compares: those of one country with one area, or with one key.
type placeGroups map[placeGroup][]country.CityCount

type placeGroup struct{ country, shared string }

func (g placeGroups) add(to placeGroup, c country.CityCount) { g[to] = append(g[to], c) }

func (g placeGroups) judge(rule func([]country.CityCount) []country.OddCity, v verdict) verdict {
	v.usual = map[string]string{}
	for group, places := range g {
		for _, odd := range rule(places) {
			v.usual[group.country+odd.Area+"/"+odd.City] = odd.Usual
			v.addresses += odd.Addresses
		}
	}
	return v
}

// oddCities has the verdicts that have found something.
type oddCities []verdict

// oddCities reads about one total for each place, and judges those that share their area or their key with another.
func (d DataQualityQuery) oddCities(ctx context.Context, tx pgx.Tx) (oddCities, error) {
	totals, q := d.totals()
	q.and("kind = 'place'")
	rows, _ := tx.Query(ctx, `
		SELECT * FROM (
			SELECT country, area, city_key, city, sum(total),
			       area <> '' AND min(city_key) OVER nearby <> max(city_key) OVER nearby AS several_cities,
			       city_key <> '' AND min(city) OVER namesakes <> max(city) OVER namesakes AS several_spellings
			FROM `+totals+q.where()+` GROUP BY 1, 2, 3, 4
			WINDOW nearby AS (PARTITION BY country, area), namesakes AS (PARTITION BY country, city_key)
		) AS places WHERE several_cities OR several_spellings`, q.args...)
	var (
		code, key                       string
		c                               country.CityCount
		severalCities, severalSpellings bool
		byArea, byKey                   = placeGroups{}, placeGroups{}
	)
	_, err := pgx.ForEachRow(rows, []any{&code, &c.Area, &key, &c.City, &c.Addresses, &severalCities, &severalSpellings}, func() error {
		if severalCities {
			byArea.add(placeGroup{code, c.Area}, c)
		}
		if severalSpellings {
			byKey.add(placeGroup{code, key}, c)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("compare the cities: %w", err)
	}
	return slices.DeleteFunc(oddCities{
		byArea.judge(country.Strays, verdict{kind: StrayCity, code: country.CityStray, value: "value || ' ' || city"}),
		byKey.judge(country.Misspellings, verdict{kind: CitySpelling, code: country.CitySpelling, value: "city"}),
	}, func(v verdict) bool { return v.addresses == 0 }), nil
}

func (odd oddCities) count(counts map[FaultKind]int) {
	for _, v := range odd {
		counts[v.kind] = v.addresses
	}
}

// besideFaults is a subquery whose rows are findings where the column found is true.
// No part has a WHERE of its own, so PostgreSQL can still choose between going by name and going by finding.
func (odd oddCities) besideFaults(q *query) string {
	const part = `SELECT person_id, first_day, last_day, residence_id, wording_id, country,
		%s COLLATE "C" AS kind, %s COLLATE "C" AS code, (%s) COLLATE "C" AS value, (%s) COLLATE "C" AS hint, %s AS found FROM data_quality`
	parts := []string{fmt.Sprintf(part, "kind", "code", "value", "hint", "kind <> 'place'")}
	for _, v := range odd {
		usual, _ := json.Marshal(v.usual) // strings cannot fail
		parts = append(parts, fmt.Sprintf(part, q.arg(string(v.kind))+"::text", q.arg(v.code)+"::text", v.value,
			q.arg(string(usual))+"::text::jsonb ->> "+placeKey, placeKey+" = ANY("+q.arg(slices.Collect(maps.Keys(v.usual)))+"::text[])"))
	}
	return "(" + strings.Join(parts, " UNION ALL ") + ")"
}
