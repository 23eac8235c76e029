package projections

import (
	"context"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/duplicates"
	"domicile/internal/project"
)

// duplicateProfiles needs a higher Version whenever internal/match gives other profiles, keys or verdicts.
var duplicateProfiles = catalog.Report(project.Projection{
	Name: duplicates.Report, Table: "duplicate_profiles", Derived: duplicates.Pairs{},
	Rows: perPerson(func(p *domain.Person) []duplicates.Row { return []duplicates.Row{duplicates.RowOf(p)} }),
})

// DuplicatesQuery selects the pairs that may be one person.
type DuplicatesQuery struct {
	Today civil.Date // on which their names are read
	Paging
}

// Duplicate is two records that may be one person.
type Duplicate struct {
	A, B    Lookalike // A was usually entered first
	Score   int       // from 50 to 100
	Reasons []string  // codes, such as "same_name"
}

// Lookalike is one of a pair.
type Lookalike struct {
	Person     uuid.UUID
	Number     string
	Name       domain.Name
	Department string
	HasLeft    bool
}

// Duplicates reads the duplicates report, likeliest first. The names come from the employee list,
// so whoever has been erased or retracted is left out at once.
func (r *Reader) Duplicates(ctx context.Context, d DuplicatesQuery) (page Page[Duplicate], fresh Freshness, err error) {
	fresh, err = r.readAnywhere(ctx, duplicateProfiles.Name, func(tx pgx.Tx) error {
		page, err = selectDuplicates(d.Today).read(ctx, tx, query{}, d.Paging)
		return err
	})
	return page, fresh, err
}

// AllDuplicates is every page of [Reader.Duplicates].
func AllDuplicates(d DuplicatesQuery) Listing[Duplicate] {
	return selectDuplicates(d.Today).all(duplicateProfiles.Name, query{})
}

func selectDuplicates(today civil.Date) selection[Duplicate] {
	columns, from := "score, reasons", "duplicate_pairs"
	for _, side := range []string{"a", "b"} {
		// Each pair looks up its own two people, so that a page reads no more than it shows.
		columns, from = columns+", "+side+".*", from+`, LATERAL (
			SELECT person_id, number, given_name, family_name, department, has_left FROM employees e
			WHERE person_id = person_`+side+` AND `+holds("e", literal(today))+` LIMIT 1) AS `+side
	}
	return selection[Duplicate]{
		columns: columns, from: from,
		targets: func(d *Duplicate) []any {
			targets := []any{&d.Score, &d.Reasons}
			for _, l := range []*Lookalike{&d.A, &d.B} {
				targets = append(targets, &l.Person, &l.Number, &l.Name.Given, &l.Name.Family, &l.Department, &l.HasLeft)
			}
			return targets
		},
		order: ordering{keys: []sortKey{{"score", "integer"}, {"person_a", "uuid"}, {"person_b", "uuid"}}, descending: true},
	}
}
