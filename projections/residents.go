package projections

import (
	"context"
	"fmt"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
)

// Residents returns who has a wanted address in a country, on a day or later. Leavers count too, and so do postal addresses.
// wanted sees each address once, and without its extra line and region.
func (r *Reader) Residents(ctx context.Context, country string, from civil.Date, wanted func(domain.Address) bool) (people []uuid.UUID, fresh Freshness, err error) {
	fresh, err = r.read(ctx, "", func(tx pgx.Tx) error {
		var (
			a     = domain.Address{Country: country}
			there []uuid.UUID
			seen  = map[uuid.UUID]bool{}
		)
		rows, _ := tx.Query(ctx, `
			SELECT street, postal_code, city, array_agg(person_id) FROM (
				SELECT person_id, last_day, street, postal_code, city, country FROM residences UNION ALL
				SELECT person_id, last_day, street, postal_code, city, country FROM postal_addresses) AS addresses
			WHERE country = $1 AND last_day >= $2 GROUP BY 1, 2, 3`, country, from.In(time.UTC))
		_, err := pgx.ForEachRow(rows, []any{&a.Street, &a.PostalCode, &a.City, &there}, func() error {
			if !wanted(a) {
				return nil
			}
			for _, id := range there {
				if !seen[id] {
					seen[id], people = true, append(people, id)
				}
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("look for residents: %w", err)
		}
		return nil
	})
	return people, fresh.byPlace(), err
}
