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

// members are the people of a small scope.
type members struct{ listed, ever []pgtype.UUID }

// members returns nil for a large scope. That it is large is remembered for the day, which changes nothing but speed.
func (g *Guard) members(ctx context.Context, tx pgx.Tx, s Sight) (*members, error) {
	if day, _ := g.large.Load(s.Scope); day == s.Today {
		return nil, nil
	}
	var (
		m    members
		v    = View{Sight: s}
		read = fmt.Sprintf(`SELECT ARRAY(SELECT person_id FROM employees phase WHERE %s LIMIT %d), ARRAY(SELECT person_id FROM unlisted_people t WHERE %s)`,
			v.fits(), fewRows+1, v.EverInScope("t.person_id"))
	)
	if err := tx.QueryRow(ctx, read, v.args...).Scan(&m.listed, &m.ever); err != nil {
		return nil, fmt.Errorf("read who is in scope: %w", err)
	}
	if len(m.listed) > fewRows {
		g.large.Store(s.Scope, s.Today)
		return nil, nil
	}
	m.ever = slices.Concat(m.listed, m.ever)
	return &m, nil
}
