package projections

import (
	"context"
	"errors"
	"math"
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain/handover"
	"domicile/internal/eventstore"
)

// Dossier is all that the register holds on one person, legal holds aside. Everything in it is oldest first.
type Dossier struct {
	Record    Chronicle
	Requests  []Request
	Account   *AccountDetails // their own, with all its activity; nil without one
	Handed    []Handed
	Freshness Freshness
}

// Handed is what one hand-over holds on a person. A baseline stores it without giving it to payroll.
type Handed struct {
	In  Handover
	Row handover.Row
}

// unpaged is for the few rows of one person.
var unpaged = Paging{Limit: math.MaxInt32}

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
		if d.Handed, err = readHanded(ctx, tx, person); err != nil {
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
	if d.Activity, err = eventstore.AccountActivity(ctx, tx, d.ID, unpaged.Limit); err != nil {
		return nil, err
	}
	slices.Reverse(d.Activity)
	d.Authors, err = readAuthors(ctx, tx, positions(d.Activity))
	return &d, err
}

func readHanded(ctx context.Context, tx pgx.Tx, person uuid.UUID) (handed []Handed, err error) {
	q := closings()
	q.and("(c.data->>'handover')::uuid IN (SELECT handover_id FROM handover_rows WHERE person_id = " + q.arg(person) + ")")
	closed, err := selectHandovers.read(ctx, tx, q, unpaged)
	if err == nil {
		_, err = fillHandovers(ctx, tx, closed.Items)
	}
	if err != nil {
		return nil, err
	}
	for _, h := range slices.Backward(closed.Items) {
		var q query
		q.and("person_id = " + q.arg(person) + " AND handover_id = " + q.arg(h.ID))
		rows, err := selectHandoverRows.read(ctx, tx, q, unpaged)
		if err != nil {
			return nil, err
		}
		for _, row := range rows.Items {
			handed = append(handed, Handed{h, row})
		}
	}
	return handed, nil
}
