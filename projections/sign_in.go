package projections

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/signin"
	"domicile/internal/eventstore"
)

// SignInRules is the office's policy on signing in, with the decisions that made it, newest first.
type SignInRules struct {
	*signin.Policy
	Activity  []domain.Recorded[signin.Event]
	Authors   Authors
	Freshness Freshness
}

// SignInRules reads them from the log.
func (r *Reader) SignInRules(ctx context.Context) (rules SignInRules, err error) {
	rules.Freshness, err = r.read(ctx, "", func(tx pgx.Tx) (err error) {
		if rules.Activity, err = eventstore.SignInActivity(ctx, tx); err != nil {
			return err
		}
		rules.Policy = signin.NewPolicy(signin.PolicyID())
		for _, c := range rules.Activity {
			rules.Replay(c)
		}
		slices.Reverse(rules.Activity)
		rules.Authors, err = readAuthors(ctx, tx, positions(rules.Activity))
		return err
	})
	return rules, err
}
