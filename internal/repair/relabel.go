package repair

import (
	"context"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/batch"
	"domicile/internal/access"
	"domicile/internal/eventstore"
	"domicile/internal/payroll"
	"domicile/internal/picklist"
)

// Relabel gives a value of a pick-list another name, for everyone who has it, had it or is going to have it.
// If the list has that name already, the two values are one from then on.
type Relabel struct {
	Fact     string
	From, To string
}

// Kind implements [Request].
func (Relabel) Kind() batch.Kind { return batch.Relabel }

// Relabelling is a [Relabel] as it is understood.
type Relabelling struct {
	Fact     domain.Fact
	From, To string // as the list spells them
	Unites   bool   // somebody has the new name already
}

func (c Relabel) search(ctx context.Context, r *Repairer) (found scope, err error) {
	if found.position, err = eventstore.Head(access.Lift(ctx), r.pool); err != nil {
		return scope{}, err
	}
	asked, err := c.parse(ctx, r)
	if err != nil {
		return scope{}, err
	}
	if picklist.IsGroup(asked.Fact) {
		found.alias = payroll.Alias{From: asked.From, To: asked.To}
	}
	found.relabelling = &asked
	found.relabels = batch.Relabelling{Fact: asked.Fact.Name, From: asked.From, To: asked.To, Unites: asked.Unites}
	found.step = func(h domain.History) commands.Step {
		if h.Person().Relabel(asked.Fact, asked.From, asked.To) != nil { // they have lost the value since they were found
			return nil
		}
		return commands.Step{commands.Relabel(targetOf(h), asked.Fact, asked.From, asked.To)}
	}
	found.people, err = picklist.People(ctx, r.pool, asked.Fact, asked.From)
	return found, err
}

func (c Relabel) parse(ctx context.Context, r *Repairer) (asked Relabelling, _ error) {
	fact, known := picklist.Fact(c.Fact)
	if !known {
		return asked, domain.Refusal{{Field: "fact", Code: "relabel.fact"}}
	}
	var problems domain.Refusal
	read := func(field, typed, missing string) string {
		value, wrong := commands.CheckFact(fact, typed, r.office.Settings(ctx).Today)
		if value == "" && len(wrong) == 0 {
			wrong = []domain.Problem{{Code: missing}}
		}
		for _, p := range wrong {
			p.Field = field
			problems = append(problems, p)
		}
		return value
	}
	asked = Relabelling{Fact: fact, From: read("value", c.From, "relabel.no_value"), To: read("new_value", c.To, "relabel.no_name")}
	if len(problems) > 0 {
		return asked, problems
	}
	lists, err := picklist.Read(ctx, r.pool)
	if err != nil {
		return asked, err
	}
	// A value that nobody has is no error, so that a repeat, like any repair's, just finds nobody to change.
	if asked.From == asked.To {
		return asked, domain.Refusal{{Field: "new_value", Code: "relabel.same"}}
	}
	// Another spelling of the value itself is meant as typed, and that of any other value is not.
	if to, found := lists.Spelling(fact, asked.To); found && !picklist.Alike(asked.From, asked.To) {
		asked.To = to
	}
	asked.Unites, err = picklist.HadByOthers(ctx, r.pool, fact, asked.To, uuid.Nil)
	return asked, err
}

// Relabels reports whether a batch is a [Relabel] or, through however many undos, goes back to one. Those are for admins.
func (r *Repairer) Relabels(ctx context.Context, id uuid.UUID) (bool, error) {
	for {
		found, _, err := r.batch(ctx, id, nil)
		if err != nil || found.Kind != batch.Undo {
			return found.Kind == batch.Relabel, err
		}
		id = found.Undoes
	}
}

// undoRelabelling turns the scope of an undo into that of a relabelling's.
func (r *Repairer) undoRelabelling(ctx context.Context, found scope) (scope, error) {
	ledger, err := eventstore.Handovers(ctx, r.pool)
	if err != nil {
		return scope{}, err
	}
	found.alias = payroll.AliasOfUndo(ledger, found.undoes)
	found.step = func(h domain.History) commands.Step { return commands.Step{commands.UndoRelabelling(h, found.undoes)} }
	return found, nil
}
