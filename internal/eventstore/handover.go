package eventstore

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain/handover"
)

var handovers = &aggregateType[*handover.Ledger, handover.Event]{
	kind: HandoverKind, events: handoverEvents, empty: handover.NewLedger,
	in: func(s *Set) *[]*handover.Ledger { return &s.Handovers },
}

var handoverEvents = codec[handover.Event]{}.with(
	ofHandover[handover.Closed],
	ofHandover[handover.Voided],
	ofHandover[handover.GroupRenamed],
	ofHandover[handover.GroupRenamingUndone],
)

func ofHandover[E handover.Event](data []byte) (handover.Event, error) { return unmarshal[E](data) }

// Handovers loads the ledger of hand-overs, which is empty before the first.
func Handovers(ctx context.Context, q Querier) (*handover.Ledger, error) {
	found, err := handovers.fold(ctx, q, []uuid.UUID{handover.LedgerID()}, Latest)
	if err == nil && len(found) == 0 {
		return handover.NewLedger(handover.LedgerID()), nil
	}
	return one(found, err)
}
