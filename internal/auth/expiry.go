package auth

import (
	"context"
	"time"

	"cloud.google.com/go/civil"
)

// expiredKnownFor is how long an API token is remembered after its end, so that its program can be told why it is refused.
const expiredKnownFor = `interval '1 year'`

// ExpireAfter lets the token work through a day.
func (t *Token) ExpireAfter(day civil.Date, zone *time.Location) {
	t.ExpiresAt = day.AddDays(1).In(zone)
}

// LastDay is zero for a token that has no end.
func (l Listed) LastDay(zone *time.Location) civil.Date {
	if l.ExpiresAt == nil {
		return civil.Date{}
	}
	return civil.DateOf(l.ExpiresAt.Add(-time.Second).In(zone))
}

// Expired reports whether a secret is that of an API token which has run out. In doubt it is not.
func (v *Vault) Expired(ctx context.Context, secret string) (expired bool) {
	err := v.pool.QueryRow(ctx, `SELECT NOT `+unexpired+` FROM tokens WHERE hash = $1 AND kind = $2`, digest(secret), API).Scan(&expired)
	return err == nil && expired
}
