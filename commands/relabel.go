package commands

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/batch"
	"domicile/domain/handover"
	"domicile/internal/eventstore"
	"domicile/internal/payroll"
)

// Relabel returns one person's step in giving a value of an assignment another name for everyone.
// Unlike any other command it takes the new name as it is, whatever the pick-list has.
func Relabel(t Target, fact domain.Fact, from, to string) Command {
	return relabel{t, fact.Name, from, to, fact}
}

type relabel struct {
	Target
	Fact string `json:"fact"`
	From string `json:"from"`
	To   string `json:"to"`
	fact domain.Fact
}

func (relabel) Name() string { return "relabel" }

func (c relabel) parse(in *input) decision {
	to := in.fact(c.fact, c.To)
	return func(p *domain.Person) error { return p.Relabel(c.fact, c.From, to) }
}

// UndoRelabelling is [UndoBatch] for a batch of [Relabel], and for the undo of one.
func UndoRelabelling(h domain.History, batch uuid.UUID) Command {
	return undoBatch{Target{Person: h.ID, Version: len(h.Changes)}, batch, h, (*domain.Person).UndoRelabelling}
}

// Tell has the batch record a payroll group's alias. A new one commits with the first people, and is taken back with
// the last. So at whatever point the batch is cut off, those who have either name are in one payroll.
func (b *Batch) Tell(alias payroll.Alias) { b.alias = alias }

// tells reports whether a chunk has to carry the alias.
func (b *Batch) tells(last bool) bool {
	return b.alias != (payroll.Alias{}) && (last || !b.alias.TakeBack)
}

func (b *Batch) recordAlias(ctx context.Context, u *unitOfWork) error {
	ledger, err := eventstore.Handovers(ctx, u.store.Querier())
	if err != nil {
		return err
	}
	if err = b.alias.Record(ctx, u.store.Querier(), ledger, b.ID()); len(ledger.Unsaved()) > 0 {
		u.changed.Handovers = []*handover.Ledger{ledger}
	}
	return err
}

// finish takes an alias back that was to go with the last person, if they were missed, and settles the scopes.
func (b *Batch) finish(ctx context.Context) error {
	if b.alias.TakeBack && b.State().Tally.Changed() > 0 {
		_, err := b.service.save(ctx, intent{options: b.options, retries: actionRetries}, func(u *unitOfWork) error {
			if err := b.recordAlias(ctx, u); err != nil || len(u.changed.Handovers) > 0 {
				return err
			}
			return domain.Refusal{{Code: "change.nothing"}}
		})
		if err != nil && !isRefusal(err) {
			return err
		}
	}
	if err := b.settleScopes(ctx); err != nil {
		return err
	}
	return b.note(ctx, batch.Finished{At: b.now(ctx)})
}
