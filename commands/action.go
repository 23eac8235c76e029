package commands

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/erasure"
	"domicile/internal/eventstore"
)

// attempts bounds how often an action starts over because a stream moved on, as an account does with each sign-in.
const attempts = 20

// Action is a command whose subject is not a person, but an account, a request or the like.
type Action interface {
	// Name is the action's name in routes, in kebab case.
	Name() string

	options() Options
	// subject is the id that the route names, or nil.
	subject() uuid.UUID
	// decide loads what it needs and puts what it changed on d. It may run more than once.
	decide(ctx context.Context, d *deed) error
}

// Outcome confirms that an action is in the log.
type Outcome struct {
	ID         uuid.UUID // of the last stream written: the account, the request, or the person of an approval
	Version    int
	Position   int64
	RecordedAt time.Time

	// Tokens are the secrets that the action made. They are not stored, so a repeat has none.
	Tokens []auth.Token
}

func outcomeOf(r eventstore.Receipt) Outcome {
	return Outcome{ID: r.Stream, Version: r.Version, Position: r.Position, RecordedAt: r.RecordedAt}
}

// deed is an action on its way to the log.
type deed struct {
	*Service
	input
	Options
	now     time.Time
	set     eventstore.Set
	besides []func(*pgx.Batch)
	tokens  []auth.Token
}

// Do carries out an action. It fails in the same ways as [Service.Send].
func (s *Service) Do(ctx context.Context, a Action) (Outcome, error) {
	// Asked first, since to the action itself its repeat would look like a wrong password.
	if first, found, err := s.SignInAgain(ctx, a); found || err != nil {
		return first, err
	}
	outcome, err := s.do(ctx, a)
	if err == nil && len(outcome.Tokens) == 0 { // a twin may have been quicker
		if first, found, err := s.SignInAgain(ctx, a); found || err != nil {
			return first, err
		}
	}
	return outcome, err
}

func (s *Service) do(ctx context.Context, a Action) (Outcome, error) {
	cmd, err := identify(a.options(), part{a.subject(), a})
	if err != nil {
		return Outcome{}, err
	}
	var (
		receipt eventstore.Receipt
		d       *deed
	)
	for range attempts {
		if d, receipt, err = s.attempt(ctx, a, cmd); !errors.Is(err, eventstore.ErrStale) {
			break
		}
	}
	if receipt, err = s.settle(ctx, cmd, receipt, err); err != nil {
		if taken, ok := errors.AsType[*eventstore.TakenError](err); ok {
			err = domain.Refusal{claimTaken(taken.Claim)}
		}
		return Outcome{}, err
	}
	outcome := outcomeOf(receipt)
	if !receipt.Repeat {
		outcome.Tokens = d.tokens
	}
	return outcome, nil
}

func (s *Service) attempt(ctx context.Context, a Action, cmd eventstore.Command) (*deed, eventstore.Receipt, error) {
	settings := s.office.Settings(ctx)
	d := &deed{Service: s, input: input{today: settings.Today}, Options: a.options(), now: settings.Now.UTC().Truncate(time.Microsecond)}
	d.Reason = d.text("reason", d.Reason, maxReason)
	if err := d.gather(a.decide(ctx, d)); err != nil {
		return d, eventstore.Receipt{}, err
	}
	if d.refuses(d.Options) {
		return d, eventstore.Receipt{}, domain.Refusal(d.problems)
	}
	cmd.Zone, cmd.Reason, cmd.Actor = settings.Zone, d.Reason, d.Actor
	cmd.Besides = func(batch *pgx.Batch) {
		erasure.QueueRequireKept(batch, d.set)
		for _, queue := range d.besides {
			queue(batch)
		}
	}
	receipt, err := s.saveKeepingAnAdmin(ctx, cmd, d.set)
	return d, receipt, err
}

// also adds statements that commit with the events.
func (d *deed) also(queue func(*pgx.Batch)) { d.besides = append(d.besides, queue) }

// issue stores a token with the events, and hands its secret to the sender.
func (d *deed) issue(token auth.Token) {
	d.also(token.QueueStore)
	d.tokens = append(d.tokens, token)
}

// account loads an account that the action is going to change.
func (d *deed) account(ctx context.Context, id uuid.UUID) (*account.Account, error) {
	a, err := d.store.Account(ctx, id)
	if err == nil {
		d.set.Accounts = append(d.set.Accounts, a)
	}
	return a, err
}

func claimTaken(claim eventstore.Claim) domain.Problem {
	switch claim.Scope {
	case eventstore.AccountNameScope:
		return domain.Problem{Field: "name", Code: "account.name_taken"}
	case eventstore.OwnRecordScope:
		return domain.Problem{Field: "number", Code: "account.person_taken"}
	case eventstore.OpenRequestScope:
		return domain.Problem{Code: "request.already_open"}
	default:
		return domain.Problem{Code: "account.other_identity"}
	}
}
