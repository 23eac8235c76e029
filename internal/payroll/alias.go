package payroll

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"domicile/domain/handover"
	"domicile/internal/eventstore"
)

// Alias is what a repair has to tell the hand-overs, so that a payroll group keeps its identity. The zero value is nothing.
type Alias struct {
	From, To string
	TakeBack bool // the renaming from From to To is undone
}

// AliasOfUndo returns the reverse of what a repair has told the hand-overs.
func AliasOfUndo(ledger *handover.Ledger, repair uuid.UUID) Alias {
	for _, r := range ledger.Renamings() {
		if r.Repair == repair && r.TakeBack {
			return Alias{From: r.To, To: r.From}
		} else if r.Repair == repair {
			return Alias{From: r.From, To: r.To, TakeBack: true}
		}
	}
	return Alias{}
}

// Record adds the alias to a ledger, unless that has it already. It may be refused.
func (a Alias) Record(ctx context.Context, q eventstore.Querier, ledger *handover.Ledger, repair uuid.UUID) error {
	if a.TakeBack {
		return ledger.UndoRenaming(repair, a.From, a.To)
	}
	// A group that nobody has any more lives on in the rows of hand-overs for all groups.
	var inUse bool
	err := q.QueryRow(ctx, `SELECT EXISTS (SELECT FROM employees WHERE payroll_group = $1) OR $2 AND EXISTS (SELECT FROM handover_rows WHERE joins = $3)`,
		a.To, ledger.Name(a.To) == a.To, ledger.Payroll(a.To)).Scan(&inUse)
	if err != nil {
		return fmt.Errorf("look for a payroll group: %w", err)
	}
	return ledger.Rename(repair, a.From, a.To, inUse)
}

// Try returns what recording the alias would do, which is nothing if it is there already.
func (a Alias) Try(ctx context.Context, q eventstore.Querier) ([]handover.Renaming, error) {
	if a == (Alias{}) {
		return nil, nil
	}
	ledger, err := eventstore.Handovers(ctx, q)
	if err != nil {
		return nil, err
	}
	before := len(ledger.Renamings())
	err = a.Record(ctx, q, ledger, uuid.Nil)
	return ledger.Renamings()[before:], err
}
