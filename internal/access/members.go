package access

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// fewRows is the size up to which a scope's people are read once for a snapshot. Its queries then name them,
// since asking of each row whether it is in a small scope would pass over most of the register to fill one page.
const fewRows = 2000

// members are the people of a small scope. Both are the same array unless somebody is on no list.
type members struct{ listed, ever *ids }

type ids = pgtype.FlatArray[pgtype.UUID]

// readMembers gives those of [View.InScope] and those of [View.EverInScope], and reads the employees once for both.
const readMembers = `
	WITH RECURSIVE listed AS (SELECT person_id FROM employees phase WHERE %[1]s LIMIT %[2]d),
	unlisted AS (
		SELECT person_id FROM unlisted_people phase WHERE merged_into IS NULL AND %[1]s OR merged_into IN (TABLE listed)
		UNION SELECT away.person_id FROM unlisted_people away JOIN unlisted ON away.merged_into = unlisted.person_id)
	SELECT ARRAY(TABLE listed), ARRAY(TABLE unlisted)`

// members returns nil for a large scope. That it is large is remembered for the day, which changes nothing but speed.
func (g *Guard) members(ctx context.Context, tx pgx.Tx, s Sight) (*members, error) {
	if day, _ := g.large.Load(s.Scope); day == s.Today {
		return nil, nil
	}
	var (
		listed, unlisted ids
		v                = View{Sight: s}
		read             = fmt.Sprintf(readMembers, v.fits(), fewRows+1)
	)
	if err := tx.QueryRow(ctx, read, v.args...).Scan(&listed, &unlisted); err != nil {
		return nil, fmt.Errorf("read who is in scope: %w", err)
	}
	if len(listed) > fewRows {
		g.large.Store(s.Scope, s.Today)
		return nil, nil
	}
	if len(unlisted) == 0 {
		return &members{&listed, &listed}, nil
	}
	return &members{&listed, new(slices.Concat(listed, unlisted))}, nil
}

// named is the condition that the person with an id is among some members. A statement is sent them once, however many of its tables ask.
func (v *View) named(person string, among *ids) string {
	if v.sent == nil {
		v.sent = map[*ids]string{}
	}
	if v.sent[among] == "" {
		v.sent[among] = v.Arg(*among)
	}
	return person + " = ANY(" + v.sent[among] + "::uuid[])"
}
