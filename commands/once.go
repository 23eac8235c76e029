package commands

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"domicile/internal/eventstore"
)

// part is a command, and the stream that its route names.
type part struct {
	about   uuid.UUID
	command interface{ Name() string }
}

// identify derives the command id from account and key, and the fingerprint from the content.
func identify(options Options, content ...part) (eventstore.Command, error) {
	fingerprint := sha256.New()
	_, _ = fmt.Fprintf(fingerprint, "%q\n", options.Reason)
	for _, p := range content {
		_, _ = fmt.Fprintln(fingerprint, p.command.Name(), p.about)
		if err := json.NewEncoder(fingerprint).Encode(p.command); err != nil {
			return eventstore.Command{}, fmt.Errorf("fingerprint %s: %w", p.command.Name(), err)
		}
	}
	return eventstore.Command{
		ID:          uuid.NewSHA1(options.Actor, []byte(cmp.Or(options.Key, rand.Text()))),
		Fingerprint: fingerprint.Sum(nil), Actor: options.Actor, Batch: options.Batch,
	}, nil
}

// settle turns the end of an attempt into the answer for its sender. A repeat is
// never refused, neither for what its first attempt did nor for what has happened since.
func (s *Service) settle(ctx context.Context, cmd eventstore.Command, receipt eventstore.Receipt, err error) (eventstore.Receipt, error) {
	if err != nil && !eventstore.Transient(err) {
		if first, found, lookErr := s.store.Applied(ctx, cmd); found || lookErr != nil {
			receipt, err = first, lookErr
		}
	}
	switch {
	case errors.Is(err, eventstore.ErrStale):
		err = ErrConflict
	case errors.Is(err, eventstore.ErrNotFound):
		err = ErrNotFound
	case errors.Is(err, eventstore.ErrKeyReused):
		err = &KeyReusedError{First: receiptOf(receipt)}
	case eventstore.Transient(err) && !errors.Is(err, ErrUnconfirmed):
		// This attempt wrote nothing, but an earlier one with the same key may have.
		err = fmt.Errorf("%w: %w", ErrUnconfirmed, err)
	}
	return receipt, err
}
