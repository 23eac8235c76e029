package projections

import (
	"context"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/access"
	"domicile/internal/erasure"
	"domicile/internal/payroll"
)

// PayrollNumbers lists how payroll knows a person and the retracted registrations that an erasure would take along.
// After it, hand-overs name them by their ids alone. Reading it may return [ErrNotFound] or [ErrErased].
func PayrollNumbers(person uuid.UUID) Listing[payroll.Known] {
	return Listing[payroll.Known]{chunks: func(ctx context.Context, tx pgx.Tx, take func([]payroll.Known) error) error {
		history, err := readChronicle(ctx, tx, person)
		if err != nil {
			return err
		}
		if history.Person().Erased() {
			return ErrErased
		}
		return erasure.KnownToPayroll(access.Lift(ctx), tx, []uuid.UUID{person}, take)
	}}
}

// PayrollNumbersOfLeavers is [PayrollNumbers] for everyone who is past the retention period and under no hold.
func PayrollNumbersOfLeavers(today civil.Date) Listing[payroll.Known] {
	return Listing[payroll.Known]{chunks: func(ctx context.Context, tx pgx.Tx, take func([]payroll.Known) error) error {
		var due []uuid.UUID
		err := AllLeavers(RetentionQuery{Today: today, Erasable: true}).chunks(ctx, tx, func(leavers []Leaver) error {
			for _, l := range leavers {
				due = append(due, l.Person)
			}
			return nil
		})
		if err != nil {
			return err
		}
		return erasure.KnownToPayroll(access.Lift(ctx), tx, due, take)
	}}
}
