package projections

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"cloud.google.com/go/civil"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/project"
)

var headcount = catalog.Report(project.Projection{
	Name: "headcount", Table: "headcount", Key: "first_day", Rows: perPerson(headcountRows),
	Totals: project.Totals{Keys: "country, city", Only: endless},
})

// Place is a city. Spellings count as written, so a typo shows as a place of its own.
type Place struct {
	Country string `json:"country"`
	City    string `json:"city"`
}

func placeOf(a domain.Address) Place { return Place{a.Country, a.City} }

type headcountRow struct {
	span
	Place // zero while the person has no address
}

func headcountRows(p *domain.Person) []headcountRow {
	timeline := p.Timeline()
	var rows []headcountRow
	for _, phase := range p.Phases() {
		if phase.Status != domain.Employed {
			continue
		}
		count := func(stay domain.Period, place Place) {
			if both, ok := phase.Period.Overlap(stay); ok {
				rows = append(rows, headcountRow{spanOf(p, both), place})
			}
		}
		count(beforeFirstAddress(timeline), Place{})
		for _, r := range timeline {
			for _, w := range r.Wordings {
				count(w.Period, placeOf(w.Address))
			}
		}
	}
	return rows
}

// beforeFirstAddress has no days if the first address has held all along.
func beforeFirstAddress(timeline domain.Timeline) domain.Period {
	if len(timeline) == 0 {
		return domain.Always()
	}
	return through(timeline[0].Period.First.AddDays(-1))
}

// through is everything up to and including a day.
func through(day civil.Date) domain.Period {
	return domain.Period{First: domain.Always().First, Last: day}
}

// HeadcountQuery selects the people employed on a day. Paging applies to the cities.
type HeadcountQuery struct {
	On      civil.Date
	Country string // empty for all
	Paging
}

// Residents is the number of people in a city or, without a city, in a country.
type Residents struct {
	Place
	People int
}

// HeadcountReport says where the employed live, largest first.
type HeadcountReport struct {
	Countries      []Residents
	Cities         Page[Residents]
	WithoutAddress int
	Freshness      Freshness
}

// Headcount reads the headcount report.
func (r *Reader) Headcount(ctx context.Context, h HeadcountQuery) (report HeadcountReport, err error) {
	report.Freshness, err = r.readAnywhere(ctx, headcount.Name, func(tx pgx.Tx) error {
		// The totals are added up once, for the countries and for the page of cities.
		var (
			countries, cities []string
			people            []int
		)
		sums, q := h.sums()
		err := tx.QueryRow(ctx, `SELECT array_agg(country), array_agg(city), array_agg(people) FROM `+sums+` WHERE people > 0`, q.args...).Scan(&countries, &cities, &people)
		if err != nil {
			return fmt.Errorf("read the headcount: %w", err)
		}
		report.Countries, report.WithoutAddress = byCountry(countries, people)
		report.Cities, err = selectCities(`unnest($1::text[] COLLATE "C", $2::text[], $3::bigint[]) AS cities (country, city, people)`).
			read(ctx, tx, query{[]string{inhabited}, []any{countries, cities, people}}, h.Paging)
		return err
	})
	return report, err
}

// byCountry adds up the people of each city, largest first.
func byCountry(countries []string, people []int) (sums []Residents, withoutAddress int) {
	in := map[string]int{}
	for i, country := range countries {
		in[country] += people[i]
	}
	for country, n := range in {
		if country != "" {
			sums = append(sums, Residents{Place{Country: country}, n})
		}
	}
	slices.SortFunc(sums, func(a, b Residents) int { return cmp.Or(b.People-a.People, cmp.Compare(a.Country, b.Country)) })
	return sums, in[""]
}

// AllCities is every page of the cities of [Reader.Headcount].
func AllCities(h HeadcountQuery) Listing[Residents] {
	sums, q := h.sums()
	return selectCities(sums).all(headcount.Name, query{[]string{inhabited}, q.args})
}

// CityInCountry is the people of a city, beside those of its whole country.
type CityInCountry struct {
	Residents
	InCountry int
}

// AllCitiesInCountries is [AllCities] with the countries' totals.
func AllCitiesInCountries(h HeadcountQuery) Listing[CityInCountry] {
	sums, q := h.sums()
	cities := selectCities(sums)
	return selection[CityInCountry]{
		columns: cities.columns + ", sum(people) OVER (PARTITION BY country)", from: sums, order: cities.order,
		targets: func(c *CityInCountry) []any { return append(cities.targets(&c.Residents), &c.InCountry) },
	}.all(headcount.Name, query{[]string{inhabited}, q.args})
}

const inhabited = "people > 0 AND country <> ''"

// sums is a subquery for the people in each place.
func (h HeadcountQuery) sums() (string, query) {
	var q query
	totals := q.holdingOn(headcount, h.On)
	q.filter("country", h.Country)
	return `(SELECT country, city, sum(total) AS people FROM ` + totals + q.where() + ` GROUP BY 1, 2) AS cities`, q
}

func selectCities(from string) selection[Residents] {
	return selection[Residents]{
		columns: "country, city, people", from: from,
		targets: func(c *Residents) []any { return []any{&c.Country, &c.City, &c.People} },
		order:   ordering{keys: []sortKey{{"-people", "bigint"}, text("city COLLATE dictionary"), text("country")}},
	}
}
