package commands

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/handover"
	"domicile/internal/eventstore"
	"domicile/internal/payroll"
)

// CloseHandover gives payroll everything that differs from what it was last given. Send it with [Service.CloseHandover].
type CloseHandover struct {
	Through      string `json:"through"`
	PayrollGroup string `json:"payroll_group,omitempty"` // empty for all together
	Baseline     bool   `json:"baseline,omitempty"`
	// Position and Version are the preview's. Without them the hand-over takes all that is there.
	Position *int64 `json:"position,omitempty"`
	Version  *int   `json:"version,omitempty"`
	Options
}

func (CloseHandover) Name() string { return "close-handover" }

// Closed confirms that a hand-over is in the log.
type Closed struct {
	handover.Handover
	Receipt Outcome
}

// CloseHandover stores the rows, and then closes them with one event. It fails in the same ways as [Service.Send].
// It runs to its end even if the caller goes, so a retry with the same key finds a large one done.
func (s *Service) CloseHandover(ctx context.Context, c CloseHandover) (Closed, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), payroll.MaxDraftTime)
	defer cancel()

	c.Reason = "" // it might name somebody, and a hand-over's event holds no person's values
	attempt := &closing{CloseHandover: c, id: uuid.Must(uuid.NewV7())}
	done, err := s.Do(ctx, attempt)
	if attempt.drafted && (!attempt.sent || !errors.Is(err, ErrUnconfirmed)) { // or else the event may yet commit
		_ = s.archive.Discard(ctx, attempt.id) // what stays is swept
	}
	if err != nil {
		return Closed{}, err
	}
	ledger, err := eventstore.Handovers(ctx, s.store.Querier())
	if err != nil {
		return Closed{}, errors.Join(ErrUnconfirmed, err)
	}
	i := slices.IndexFunc(ledger.Handovers(), func(h handover.Handover) bool { return h.Version == done.Version })
	return Closed{ledger.Handovers()[i], done}, nil
}

// closing keeps its draft between attempts, since another group's hand-over makes it decide again.
type closing struct {
	CloseHandover
	id            uuid.UUID
	drafted, sent bool

	terms handover.Terms
	tally handover.Tally
	seen  int // the ledger's version when the rows were worked out
}

func (*closing) subject() uuid.UUID { return uuid.Nil }

func (c *closing) decide(ctx context.Context, u *unitOfWork) error {
	if !c.drafted {
		if err := c.draft(ctx, u); err != nil || u.invalid() {
			return err
		}
	}
	ledger, err := u.ledger(ctx)
	if err != nil {
		return err
	}
	c.sent = true
	u.also(func(batch *pgx.Batch) { payroll.QueueKeep(batch, c.id) })
	return payroll.Conceal(ctx, ledger.Close(c.id, c.terms, c.tally, c.seen))
}

func (c *closing) draft(ctx context.Context, u *unitOfWork) error {
	terms := c.parse(&u.input)
	if u.invalid() {
		return nil
	}
	// A repeat need not work out rows that it would throw away: any refusal makes Do answer with the first receipt.
	if _, found, err := u.applied(ctx, intentOf(c)); found {
		return domain.Refusal{{Code: handover.Overtaken}}
	} else if err != nil {
		return err
	}
	comparison, err := payroll.NewComparison(ctx, u.store.Seen(), terms, c.Position, c.Version)
	if err != nil {
		return err
	}
	c.drafted, c.terms, c.seen = true, comparison.Terms, comparison.Ledger.Version()
	if c.tally, err = u.archive.Draft(ctx, c.id, comparison); err != nil {
		return err
	}
	if err := payroll.CheckWhole(ctx, u.store.Seen(), c.id, c.tally.Rows, !terms.Baseline); err != nil || c.tally.Rows > 0 || c.AcceptWarnings {
		return err
	}
	// An empty hand-over for a mistyped group would pass for a month without changes.
	known, err := comparison.KnowsGroup(ctx, u.store.Querier())
	if err != nil || known {
		return err
	}
	return domain.Refusal{{Field: "payroll_group", Code: "handover.group_unknown", Value: terms.Group, Warning: true}}
}

func (c CloseHandover) parse(in *input) handover.Terms {
	through := in.optionalDate("through", c.Through)
	if through.IsZero() {
		in.fail(domain.Problem{Field: "through", Code: "date.missing"})
	}
	return handover.Terms{Group: in.text("payroll_group", c.PayrollGroup, maxText), Through: through, Baseline: c.Baseline}
}

// HandoverTerms reads a closing's fields as sending it would, for its preview.
func (s *Service) HandoverTerms(ctx context.Context, c CloseHandover) (handover.Terms, error) {
	in := input{today: s.office.Settings(ctx).Today, order: c.DateOrder}
	if terms := c.parse(&in); !in.invalid() {
		return terms, nil
	}
	return handover.Terms{}, domain.Refusal(in.problems)
}

// ledger loads the hand-overs for an action that is going to change them.
func (u *unitOfWork) ledger(ctx context.Context) (*handover.Ledger, error) {
	ledger, err := eventstore.Handovers(ctx, u.store.Querier())
	if err == nil {
		u.changed.Handovers = append(u.changed.Handovers, ledger)
	}
	return ledger, err
}
