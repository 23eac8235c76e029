package projections

import (
	"context"
	"fmt"

	"cloud.google.com/go/civil"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
)

var headcount = projection{
	name: "headcount", table: "headcount", key: "first_day", rows: perPerson(headcountRows),
	totals: totals{keys: "country, city", amounts: whileItHolds},
}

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
	cities, q := h.cities()
	report.Freshness, err = r.readAnywhere(ctx, headcount.name, func(tx pgx.Tx) error {
		report = HeadcountReport{}
		var row Residents
		rows, _ := tx.Query(ctx, `SELECT country, sum(people) FROM `+cities.from+` WHERE people > 0 GROUP BY 1 ORDER BY 2 DESC, 1`, q.args...)
		_, err := pgx.ForEachRow(rows, []any{&row.Country, &row.People}, func() error {
			if row.Country == "" {
				report.WithoutAddress = row.People
			} else {
				report.Countries = append(report.Countries, row)
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("read the headcount: %w", err)
		}
		report.Cities, err = cities.read(ctx, tx, q, h.Paging)
		return err
	})
	return report, err
}

// AllCities is every page of the cities of [Reader.Headcount].
func AllCities(h HeadcountQuery) Listing[Residents] {
	cities, q := h.cities()
	return cities.all(headcount.name, q)
}

func (h HeadcountQuery) cities() (selection[Residents], query) {
	var q query
	q.and(q.within(through(h.On)))
	q.filter("country", h.Country)
	cities := selection[Residents]{
		columns: "country, city, people",
		targets: func(c *Residents) []any { return []any{&c.Country, &c.City, &c.People} },
		from:    `(SELECT country, city, sum(total) AS people FROM headcount_totals` + q.where() + ` GROUP BY 1, 2) AS cities`,
		order:   ordering{keys: []sortKey{{"-people", "bigint"}, text("city COLLATE dictionary"), text("country")}},
	}
	return cities, query{[]string{"people > 0 AND country <> ''"}, q.args}
}
