package api

import (
	"context"

	"github.com/google/uuid"

	"domicile/projections"
	"domicile/web/api/internal/param"
)

// toShow lets a replica serve a list once it has reached min_position. A program says by that which saves it must see.
func toShow(ctx context.Context, in param.Paging) context.Context {
	return projections.AllowReplica(ctx, uuid.Nil, in.Awaited())
}
