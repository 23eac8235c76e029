package projections

import (
	"context"

	"github.com/jackc/pgx/v5"

	"domicile/internal/auth"
)

// AllTokens is the API tokens that work, by name. They are kept beside the log, so no projection writes them.
func AllTokens() Listing[auth.Listed] {
	return short("", func(ctx context.Context, tx pgx.Tx) ([]auth.Listed, error) { return auth.ListAPITokens(ctx, tx) })
}
