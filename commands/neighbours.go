package commands

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/platform/country"
)

// neighbours selects a sample of the present and planned addresses in an area ($2) of a country ($1). The list of
// residences is written with each save, so the answer does not wait for a report.
const neighbours = `(
	SELECT person_id, postal_code, city FROM residences
	WHERE country = $1 AND translate(postal_code, ' -', '') >= $2 AND translate(postal_code, ' -', '') < $2 || '~' AND last_day >= $3
	ORDER BY translate(postal_code, ' -', '') LIMIT 200) AS near`

// askNeighbours is null as soon as enough of them share the city ($4), which is what nearly every save finds.
var askNeighbours = fmt.Sprintf(`
	SELECT CASE WHEN NOT EXISTS (SELECT FROM %[1]s WHERE city = $4 OFFSET %[2]d) THEN (
		SELECT coalesce(json_agg(near), '[]') FROM %[1]s
		WHERE NOT (SELECT has_left FROM employees e WHERE e.person_id = near.person_id AND first_day <= $3 AND last_day >= $3)
	) END`, neighbours, country.FewAddresses-1)

type neighbour struct {
	Person     uuid.UUID `json:"person_id"`
	PostalCode string    `json:"postal_code"`
	City       string    `json:"city"`
}

// postcodeArea is the addresses that should have one city.
type postcodeArea struct{ country, code string }

func areaOf(a domain.Address) postcodeArea {
	return postcodeArea{a.Country, country.Of(a.Country).Area(a.PostalCode)}
}

// doubtCities notices each typed address whose city is not that of the others with its postcode. The other steps count
// among those, so that a file's first import is checked too. Nobody is asked again about a place that their record has.
func (u *unitOfWork) doubtCities(ctx context.Context) error {
	if !u.comparesCities {
		return nil
	}
	type place struct {
		area postcodeArea
		city string
	}
	var (
		typed   = map[postcodeArea]map[string]int{} // how often, by city
		retyped = map[uuid.UUID]bool{}              // people whose stored addresses are no witnesses
		asking  = map[place][]func(usual string){}
	)
	for _, step := range u.steps {
		for _, a := range step.in.addresses {
			area := areaOf(a)
			if area.code == "" || a.City == "" {
				continue
			}
			if typed[area] == nil {
				typed[area] = map[string]int{}
			}
			typed[area][a.City]++
			retyped[step.person.ID()] = true
			if at := (place{area, a.City}); !hasPlace(step.person, a) {
				asking[at] = append(asking[at], func(usual string) {
					step.in.notice([]domain.Problem{{Field: "city", Code: country.CityStray, Warning: true, Value: a.PostalCode + " " + a.City, Hint: usual}})
				})
			}
		}
	}
	if len(asking) == 0 {
		return nil
	}
	areas := map[postcodeArea]bool{}
	for at := range asking {
		areas[at.area] = true
	}
	vacant, err := u.vacantAreas(ctx, areas)
	if err != nil {
		return err
	}
	batch := &pgx.Batch{}
	batch.Queue(eventstore.ByKey)
	for at, askers := range asking {
		compare := func(near []neighbour) {
			if usual := usualCity(at.area, at.city, near, typed[at.area]); usual != "" {
				for _, tell := range askers {
					tell(usual)
				}
			}
		}
		if vacant[at.area] {
			compare(nil)
			continue
		}
		batch.Queue(askNeighbours, at.area.country, at.area.code, u.today.In(time.UTC), at.city).QueryRow(func(row pgx.Row) error {
			var near []neighbour
			if err := row.Scan(&near); err != nil || near == nil {
				return err
			}
			compare(slices.DeleteFunc(near, func(n neighbour) bool { return retyped[n.Person] }))
			return nil
		})
	}
	if batch.Len() == 1 {
		return nil
	}
	if err := u.store.Seen().SendBatch(ctx, batch).Close(); err != nil {
		return fmt.Errorf("compare with the other addresses: %w", err)
	}
	return nil
}

// vacantAreas finds in one statement the areas where nobody lives, which saves a first import one for each.
// A few areas are not worth the round trip.
func (u *unitOfWork) vacantAreas(ctx context.Context, areas map[postcodeArea]bool) (map[postcodeArea]bool, error) {
	const few = 10
	vacant := map[postcodeArea]bool{}
	if len(areas) <= few {
		return vacant, nil
	}
	var countries, codes []string
	for area := range areas {
		countries, codes = append(countries, area.country), append(codes, area.code)
	}
	rows, _ := u.store.Querier().Query(ctx, `
		SELECT area.* FROM unnest($1::text[], $2::text[]) AS area (land, code)
		WHERE (SELECT true FROM residences
		       WHERE country = land AND translate(postal_code, ' -', '') >= code AND translate(postal_code, ' -', '') < code || '~'
		       ORDER BY translate(postal_code, ' -', '') LIMIT 1) IS NULL`, countries, codes)
	var area postcodeArea
	_, err := pgx.ForEachRow(rows, []any{&area.country, &area.code}, func() error {
		vacant[area] = true
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("look for the other addresses: %w", err)
	}
	return vacant, nil
}

// usualCity is empty unless the city is a stray among the stored and the typed addresses.
func usualCity(area postcodeArea, city string, stored []neighbour, typed map[string]int) string {
	if len(stored) == 0 && len(typed) == 1 {
		return ""
	}
	counts := maps.Clone(typed)
	for _, n := range stored {
		if country.Of(area.country).Area(n.PostalCode) == area.code {
			counts[n.City]++
		}
	}
	var all []country.CityCount
	for name, n := range counts {
		all = append(all, country.CityCount{City: name, Addresses: n})
	}
	for _, odd := range country.Strays(all) {
		if odd.City == city {
			return odd.Usual
		}
	}
	return ""
}

func hasPlace(p *domain.Person, a domain.Address) bool {
	for _, r := range p.Timeline() {
		for _, w := range r.Wordings {
			if had := w.Address; had.Country == a.Country && had.PostalCode == a.PostalCode && country.CityKey(had.City) == country.CityKey(a.City) {
				return true
			}
		}
	}
	return false
}
