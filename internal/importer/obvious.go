package importer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
)

// pairObvious gives a row its person if it has their present number, name and, if the file has any, e-mail address.
// In a file without numbers, an e-mail address that nobody else has stands in for that.
//
// Nearly all rows of a monthly file are such. Their people have no rivals, so nothing is kept of them but the id.
func (im *Importer) pairObvious(ctx context.Context, rows []*entry, today civil.Date) (paired map[uuid.UUID]bool, _ error) {
	hasNumbers := slices.ContainsFunc(rows, numbered)
	hasEmails := slices.ContainsFunc(rows, func(r *entry) bool { return r.traits.email != "" })
	key := func(number, email string) string {
		if hasNumbers {
			return number
		}
		return email
	}
	var (
		byKey map[string]*entry // nil for a key that is not one row's and one person's alone
		p     Someone
		email string
	)
	index := func() {
		byKey = make(map[string]*entry, len(rows))
		for _, r := range rows {
			k := key(r.traits.number, r.traits.email)
			if _, twice := byKey[k]; twice || k == "" {
				r = nil
			}
			byKey[k] = r
		}
	}
	paired = map[uuid.UUID]bool{}
	found, _ := im.pool.Query(ctx, `SELECT person_id, number, given_name, family_name, email FROM employees WHERE first_day <= $1 AND last_day >= $1`, today.In(time.UTC))
	_, err := pgx.ForEachRow(found, []any{&p.ID, &p.Number, &p.Name.Given, &p.Name.Family, &email}, func() error {
		if byKey == nil { // an empty register needs none
			index()
		}
		k := key(caseless(p.Number), caseless(email))
		switch r := byKey[k]; {
		case r == nil:
		case r.person != nil:
			delete(paired, r.person.ID)
			r.person, byKey[k] = nil, nil
		case r.fits(p.Name, email, hasEmails):
			r.person, paired[p.ID] = &acquaintance{Someone: Someone{ID: p.ID}, matched: true}, true
		default:
			byKey[k] = nil
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("look for the rows' people: %w", err)
	}
	return paired, nil
}

// fits takes a row without a name for its number's, as in a list of changes.
func (e *entry) fits(name domain.Name, email string, hasEmails bool) bool {
	return (e.traits.name == nameTrait(name) || e.traits.name == "" && numbered(e)) && (!hasEmails || e.traits.email == caseless(email))
}
