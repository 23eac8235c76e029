package projections

import (
	"context"

	"github.com/jackc/pgx/v5"

	"domicile/domain/custom"
	"domicile/internal/eventstore"
)

// CustomFields reads the office's own fields, the retired ones too. They are few, so they come straight from the log.
func (r *Reader) CustomFields(ctx context.Context) (fields custom.Fields, fresh Freshness, err error) {
	fresh, err = r.read(ctx, "", func(tx pgx.Tx) error {
		form, err := eventstore.CustomForm(ctx, tx)
		fields = form.Fields()
		return err
	})
	return fields, fresh, err
}
