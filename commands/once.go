package commands

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/google/uuid"

	"domicile/internal/eventstore"
	"domicile/internal/platform/errclass"
)

// receiptLookupTimeout is what a command that ran out of time gets to look for its receipt.
const receiptLookupTimeout = 2 * time.Second

// intent is what a sender asks for, as far as that tells a repeat from something new.
type intent struct {
	options Options
	content []part
	// retries is how often to decide again after losing a race. Commands have none: their sender saw a version that is gone.
	retries int
}

// part is a command or an action, and the stream that its route names.
type part struct {
	about   uuid.UUID
	command interface{ Name() string }
}

func partsOf(steps []Step) (parts []part) {
	for _, step := range steps {
		for _, c := range step {
			parts = append(parts, part{c.target().Person, c})
		}
	}
	return parts
}

// identify derives the command id from account and key, and the fingerprint from the content.
// Receipts of every release are compared with both, so neither may change.
func (in intent) identify() (eventstore.Command, error) {
	options, fingerprint := in.options, sha256.New()
	_, _ = fmt.Fprintf(fingerprint, "%q\n", options.Reason)
	for _, p := range in.content {
		_, _ = fmt.Fprintln(fingerprint, p.command.Name(), p.about)
		if err := json.NewEncoder(fingerprint).Encode(p.command); err != nil {
			return eventstore.Command{}, fmt.Errorf("fingerprint %s: %w", p.command.Name(), err)
		}
	}
	cmd := eventstore.Command{ID: uuid.NewSHA1(options.Actor, []byte(cmp.Or(options.Key, rand.Text()))), Actor: options.Actor, Batch: options.Batch}
	if len(in.content) > 0 { // a batch's note of its progress has none
		cmd.Fingerprint = fingerprint.Sum(nil)
	}
	if options.Key != "" {
		cmd.Alias = uuid.NewSHA1(options.Actor, []byte(otherSpelling(options.Key)))
	}
	return cmd, nil
}

// otherSpelling adds a key's quotes, or takes them off: HTTP clients send one key both ways. A receipt is
// stored under the spelling that came first and looked for under both, so those of any release are found.
func otherSpelling(key string) string {
	if bare, err := strconv.Unquote(key); err == nil && strconv.Quote(bare) == key {
		return bare
	}
	return strconv.Quote(key)
}

// applied looks for the receipt of an earlier attempt. It comes with [eventstore.ErrKeyReused] if the content differed.
func (s *Service) applied(ctx context.Context, in intent) (_ eventstore.Receipt, found bool, _ error) {
	cmd, err := in.identify()
	if err != nil {
		return eventstore.Receipt{}, false, err
	}
	return s.store.Applied(ctx, cmd)
}

// answer turns the end of an attempt into the answer for its sender. A repeat is
// never refused, neither for what its first attempt did nor for what has happened since.
func (s *Service) answer(ctx context.Context, cmd eventstore.Command, receipt eventstore.Receipt, err error) (eventstore.Receipt, error) {
	err = errclass.Diagnose(ctx, err, s.store.Ping)
	if err != nil && errclass.Of(err) != errclass.Unavailable {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), receiptLookupTimeout)
			defer cancel()
		}
		if first, found, lookErr := s.store.Applied(ctx, cmd); found || errors.Is(lookErr, context.Canceled) {
			receipt, err = first, lookErr
		} else if lookErr != nil {
			err = fmt.Errorf("%w: %w", ErrUnconfirmed, lookErr)
		}
	}
	switch {
	case err == nil:
		return receipt, nil
	case errors.Is(err, eventstore.ErrStale):
		err = ErrConflict
	case errors.Is(err, eventstore.ErrNotFound):
		err = ErrNotFound
	case errors.Is(err, eventstore.ErrKeyReused):
		err = &KeyReusedError{First: receiptOf(receipt)}
	case errclass.Of(err) == errclass.Unavailable && !errors.Is(err, ErrUnconfirmed):
		// This attempt wrote nothing, but an earlier one with the same key may have.
		err = fmt.Errorf("%w: %w", ErrUnconfirmed, err)
	}
	return eventstore.Receipt{}, err
}
