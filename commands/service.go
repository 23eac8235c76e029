package commands

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/office"
)

// Service carries out commands. It is safe for concurrent use.
type Service struct {
	store  *eventstore.Store
	office *office.Office
}

// New returns a service that appends to store.
func New(store *eventstore.Store, office *office.Office) *Service {
	return &Service{store: store, office: office}
}

// Step is one or more commands for one person. The first names the person and the version.
type Step []Command

// Send carries out one command. When it returns a receipt, the simple lists show the change.
func (s *Service) Send(ctx context.Context, c Command) (Receipt, error) {
	return s.SendAll(ctx, c.target().Options, []Step{{c}})
}

// SendAll carries out all steps in one transaction, or none. The options stand in for those of the
// single commands. Every save waits for that transaction, so keep it to some hundred steps.
func (s *Service) SendAll(ctx context.Context, options Options, steps []Step) (Receipt, error) {
	if len(steps) == 0 {
		return Receipt{}, domain.Refusal{{Code: "change.nothing"}}
	}
	settings := s.office.Settings(ctx)
	cmd, err := identify(options, steps)
	if err != nil {
		return Receipt{}, err
	}
	cmd.Zone = settings.Zone

	work, err := s.parse(ctx, settings.Today, options, steps)
	if err != nil {
		return Receipt{}, err
	}
	cmd.Reason = work.reason
	var receipt eventstore.Receipt
	if err = s.decide(ctx, work); err == nil {
		receipt, err = s.store.Save(ctx, cmd, work.people()...)
	}
	// A repeat is never refused, neither for what its first attempt did nor for what has happened since.
	if err != nil && !eventstore.Transient(err) {
		if first, found, lookErr := s.store.Applied(ctx, cmd); found || lookErr != nil {
			receipt, err = first, lookErr
		}
	}
	if err != nil {
		return Receipt{}, work.translate(err, receipt)
	}
	return receiptOf(receipt), nil
}

// Check says for each step what SendAll would find wrong with it, warnings included. It stores nothing.
func (s *Service) Check(ctx context.Context, steps []Step) ([][]domain.Problem, error) {
	work, err := s.parse(ctx, s.office.Settings(ctx).Today, Options{}, steps)
	if err != nil {
		return nil, err
	}
	work.trial = true
	if err := s.decide(ctx, work); err != nil && !isRefusal(err) {
		return nil, err
	}
	problems := make([][]domain.Problem, len(steps))
	for i, step := range work.steps {
		problems[i] = step.in.problems
	}
	return problems, nil
}

// identify derives the command id from the key, and the fingerprint from the content.
func identify(options Options, steps []Step) (eventstore.Command, error) {
	key := options.Key
	if key == "" {
		key = rand.Text()
	}
	content := sha256.New()
	_, _ = fmt.Fprintf(content, "%q\n", options.Reason)
	for _, step := range steps {
		for _, c := range step {
			_, _ = fmt.Fprintln(content, c.Name(), c.target().Person)
			if err := json.NewEncoder(content).Encode(c); err != nil {
				return eventstore.Command{}, fmt.Errorf("fingerprint %s: %w", c.Name(), err)
			}
		}
	}
	return eventstore.Command{ID: uuid.NewSHA1(uuid.Nil, []byte(key)), Fingerprint: content.Sum(nil), Batch: options.Batch}, nil
}

func (w *work) translate(err error, first eventstore.Receipt) error {
	if taken, ok := errors.AsType[*eventstore.TakenError](err); ok {
		return domain.Refusal{numberTaken(w.spelling(taken.Claim), taken.Holder)}
	}
	switch {
	case errors.Is(err, eventstore.ErrStale):
		return ErrConflict
	case errors.Is(err, eventstore.ErrKeyReused):
		return &KeyReusedError{First: receiptOf(first)}
	case eventstore.Transient(err) && !errors.Is(err, ErrUnconfirmed):
		// This attempt wrote nothing, but an earlier one with the same key may have.
		return fmt.Errorf("%w: %w", ErrUnconfirmed, err)
	default:
		return err
	}
}

func isRefusal(err error) bool {
	_, ok := errors.AsType[domain.Refusal](err)
	return ok
}
