package projections

import (
	"context"
	"errors"
	"math"
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
)

// Dossier is all that the register holds on one person, legal holds aside. Everything in it is oldest first.
type Dossier struct {
	Record    Chronicle
	Requests  []Request
	Account   *AccountDetails // their own, with all its activity; nil without one
	Freshness Freshness
}

// Dossier reads from one snapshot. It may return [ErrNotFound] or [ErrErased].
func (r *Reader) Dossier(ctx context.Context, person uuid.UUID, today civil.Date) (d Dossier, err error) {
	d.Freshness, err = r.read(ctx, "", func(tx pgx.Tx) (err error) {
		if d.Record, err = readChronicle(ctx, tx, person); err != nil {
			return err
		}
		if d.Record.Person().Erased() {
			return ErrErased
		}
		if d.Requests, err = readOwnRequests(ctx, tx, person); err != nil {
			return err
		}
		d.Account, err = readOwnAccount(ctx, tx, person, today)
		return err
	})
	return d, err
}

func readOwnRequests(ctx context.Context, tx pgx.Tx, person uuid.UUID) (requests []Request, err error) {
	err = AllRequests(RequestsQuery{Person: person}).chunks(ctx, tx, func(chunk []Request) error {
		requests = append(requests, chunk...)
		return nil
	})
	slices.Reverse(requests)
	return requests, err
}

func readOwnAccount(ctx context.Context, tx pgx.Tx, person uuid.UUID, today civil.Date) (_ *AccountDetails, err error) {
	var (
		q query
		d AccountDetails
	)
	q.and("a.person_id = " + q.arg(person))
	selected := selectAccounts(q.day(today))
	if d.Account, err = selected.readOne(ctx, tx, q); errors.Is(err, ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if d.Activity, err = eventstore.AccountActivity(ctx, tx, d.ID, math.MaxInt32); err != nil {
		return nil, err
	}
	slices.Reverse(d.Activity)
	d.Authors, err = readAuthors(ctx, tx, positions(d.Activity))
	return &d, err
}
