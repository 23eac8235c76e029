package importer

import (
	"cmp"
	"context"
	"fmt"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// orphans are the people who still have an account although their registration was retracted, as by an undone import.
// Both maps lead to their number. A row registers such a person anew, and the account stays behind.
type orphans struct{ byNumber, byName map[string]string }

func (im *Importer) orphans(ctx context.Context, today civil.Date) (orphans, error) {
	rows, _ := im.pool.Query(ctx, `
		SELECT DISTINCT person_id FROM accounts a
		WHERE person_id IS NOT NULL AND NOT disabled AND NOT EXISTS (SELECT FROM employees e WHERE e.person_id = a.person_id)`)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	var histories []domain.History
	if err == nil && len(ids) > 0 {
		histories, err = eventstore.Histories(ctx, im.pool, ids, eventstore.Latest)
	}
	if err != nil {
		return orphans{}, fmt.Errorf("look for accounts without a person: %w", err)
	}
	o := orphans{map[string]string{}, map[string]string{}}
	for _, h := range histories {
		if d := h.Person().DetailsOn(today); d.Number != "" {
			o.byNumber[caseless(d.Number)], o.byName[nameTrait(d.Name)] = d.Number, d.Number
		}
	}
	return o, nil
}

func (o orphans) warn(r *Row) {
	if number := cmp.Or(o.byNumber[r.traits.number], o.byName[r.traits.name]); number != "" {
		r.note(domain.Problem{Code: codeHadAccount, Warning: true, Hint: number})
	}
}
