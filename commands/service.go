package commands

import (
	"context"
	"errors"
	"slices"

	"domicile/domain"
	"domicile/domain/batch"
	"domicile/internal/auth"
	"domicile/internal/eventstore"
	"domicile/internal/office"
	"domicile/internal/payroll"
)

// Service carries out commands. It is safe for concurrent use.
type Service struct {
	store   *eventstore.Store
	office  *office.Office
	vault   *auth.Vault
	archive *payroll.Archive
}

// New returns a service that appends to store.
func New(store *eventstore.Store, office *office.Office, vault *auth.Vault, archive *payroll.Archive) *Service {
	return &Service{store: store, office: office, vault: vault, archive: archive}
}

// Overtaken is the code of a person who has changed since the user looked.
const Overtaken = "person.overtaken"

// Step is one or more commands for one person. The first names the person and the version.
type Step []Command

// Send carries out one command. When it returns a receipt, the simple lists show the change.
func (s *Service) Send(ctx context.Context, c Command) (Receipt, error) {
	return s.SendAll(ctx, c.target().Options, []Step{{c}})
}

// SendAll carries out all steps in one transaction, or none. The options stand in for those of the
// single commands. Every save waits for that transaction, so keep it to some hundred steps.
func (s *Service) SendAll(ctx context.Context, options Options, steps []Step) (Receipt, error) {
	return s.sendAll(ctx, options, steps)
}

func (s *Service) sendAll(ctx context.Context, options Options, steps []Step, books ...*batch.Batch) (Receipt, error) {
	if len(steps) == 0 {
		return Receipt{}, domain.Refusal{{Code: "change.nothing"}}
	}
	options, steps = forgetReason(options, steps)
	settings := s.office.Settings(ctx)
	work, err := s.parse(ctx, settings.Today, options, steps)
	if err != nil {
		return Receipt{}, err
	}
	var content []part
	for _, c := range slices.Concat(steps...) {
		content = append(content, part{c.target().Person, c})
	}
	cmd, err := identify(options, content...)
	if err != nil {
		return Receipt{}, err
	}
	cmd.Zone, cmd.Reason = settings.Zone, work.reason

	var receipt eventstore.Receipt
	if err = s.decide(ctx, work); err == nil {
		receipt, err = s.save(ctx, cmd, eventstore.Set{People: work.people(), Batches: books}, surveyOf(steps))
	}
	if receipt, err = s.settle(ctx, cmd, receipt, err); err != nil {
		if taken, ok := errors.AsType[*eventstore.TakenError](err); ok {
			err = domain.Refusal{numberTaken(work.spelling(taken.Claim), taken.Holder)}
		}
		return Receipt{}, err
	}
	return receiptOf(receipt), nil
}

// Check says for each step what SendAll would find wrong with it, warnings included. It stores nothing.
// A stale version is a problem of its step, with the code [Overtaken].
func (s *Service) Check(ctx context.Context, steps []Step) ([][]domain.Problem, error) {
	trials, err := s.Try(ctx, steps)
	problems := make([][]domain.Problem, len(trials))
	for i, trial := range trials {
		problems[i] = trial.Problems
	}
	return problems, err
}

// Trial is what would become of a step.
type Trial struct {
	Problems []domain.Problem
	Changes  []domain.Change // that its person would get, unless a problem is an error
}

// Try is [Service.Check] for a preview that shows the outcome too.
func (s *Service) Try(ctx context.Context, steps []Step) ([]Trial, error) {
	work, err := s.parse(ctx, s.office.Settings(ctx).Today, Options{}, steps)
	if err != nil {
		return nil, err
	}
	work.trial = true
	if err := s.decide(ctx, work); err != nil && !isRefusal(err) {
		return nil, err
	}
	trials := make([]Trial, len(steps))
	for i, step := range work.steps {
		trials[i] = Trial{step.in.problems, step.person.Unsaved()}
	}
	return trials, nil
}

func isRefusal(err error) bool {
	_, ok := errors.AsType[domain.Refusal](err)
	return ok
}
