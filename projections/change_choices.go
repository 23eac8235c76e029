package projections

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// ChangeChoices are the values that the filters of the list of changes offer.
type ChangeChoices struct {
	Accounts []Actor // all that have changed a person, by name
	Batches  []Batch // the latest, newest first
}

// Actor is an account that has made a change. The nil id, which has no name, is the command line.
type Actor struct {
	ID   uuid.UUID
	Name string
}

// ChangeChoices also offers the account and the batch that a query has chosen, if they exist.
func (r *Reader) ChangeChoices(ctx context.Context, chosen ChangesQuery) (c ChangeChoices, err error) {
	_, err = r.read(ctx, "", func(tx pgx.Tx) error {
		// This hops through the index from account to account.
		first := `SELECT ` + actor + ` FROM events WHERE ` + ofPeople
		rows, _ := tx.Query(ctx, `
			WITH RECURSIVE hop (id) AS (
				(`+first+` ORDER BY 1 LIMIT 1)
				UNION ALL
				SELECT (`+first+` AND `+actor+` > id ORDER BY 1 LIMIT 1) FROM hop WHERE id IS NOT NULL
			)
			SELECT id, `+displayName("id")+` COLLATE dictionary
			FROM (SELECT id FROM hop WHERE id IS NOT NULL UNION SELECT account_id FROM accounts WHERE account_id = $1) AS actors
			ORDER BY 2, 1`, chosen.Account.UUID)
		if c.Accounts, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Actor]); err != nil {
			return fmt.Errorf("read who has made changes: %w", err)
		}

		var q query
		q.and("(batch_id = " + q.arg(chosen.Batch) + " OR batch_id IN (SELECT batch_id FROM batches ORDER BY started_at DESC LIMIT 30))")
		latest, err := selectBatches.read(ctx, tx, q, Paging{})
		c.Batches = latest.Items
		return err
	})
	return c, err
}
