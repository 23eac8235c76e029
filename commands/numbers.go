package commands

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// generatedNumber has a prefix of its own, so that it stays clear of the office's numbering.
const generatedNumber = "D-%05d"

// drawNumbers finds free numbers for new people who came without. It draws none for work that will not be saved.
func (s *Service) drawNumbers(ctx context.Context, w *work) error {
	if w.trial || w.refusal() != nil {
		return nil
	}
	var waiting []*input
	typed := map[eventstore.Claim]bool{}
	for _, step := range w.steps {
		if step.in.number != "" {
			typed[eventstore.NumberClaim(step.in.number)] = true
		} else if step.in.registers {
			waiting = append(waiting, step.in)
		}
	}
	// Drawing twice as many each round gets quickly past numbers that were imported with this prefix.
	for n := len(waiting); len(waiting) > 0; n = min(2*n, 10_000) {
		serials, err := s.store.DrawNumbers(ctx, n)
		if err != nil {
			return err
		}
		claims := make([]eventstore.Claim, len(serials))
		for i, serial := range serials {
			claims[i] = eventstore.NumberClaim(fmt.Sprintf(generatedNumber, serial))
		}
		holders, err := s.store.Holders(ctx, claims)
		if err != nil {
			return err
		}
		for i, claim := range claims {
			if _, taken := holders[claim]; !taken && !typed[claim] && len(waiting) > 0 {
				waiting[0].number, waiting = fmt.Sprintf(generatedNumber, serials[i]), waiting[1:]
			}
		}
	}
	return nil
}

// checkNumbers reports a taken number together with the other problems. The append checks again, under its lock.
func (s *Service) checkNumbers(ctx context.Context, w *work) error {
	if !w.trial && w.refusal() == nil {
		return nil
	}
	var claims []eventstore.Claim
	for _, step := range w.steps {
		if step.in.number != "" {
			claims = append(claims, eventstore.NumberClaim(step.in.number))
		}
	}
	if len(claims) == 0 {
		return nil
	}
	holders, err := s.store.Holders(ctx, claims)
	if err != nil {
		return err
	}
	for _, step := range w.steps {
		if holder, taken := holders[eventstore.NumberClaim(step.in.number)]; taken && holder != step.person.ID() {
			step.in.note(numberTaken(step.in.number, holder))
		}
	}
	return nil
}

// spelling returns a claimed number as it was typed.
func (w *work) spelling(claim eventstore.Claim) string {
	for _, p := range w.people() {
		for _, number := range p.Numbers().All() {
			if eventstore.NumberClaim(number) == claim {
				return number
			}
		}
	}
	return claim.Value
}

func numberTaken(number string, holder uuid.UUID) domain.Problem {
	return domain.Problem{Field: "number", Code: "number.taken", Value: number, Offer: domain.Offer{Item: holder}}
}
