package commands

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/access"
	"domicile/internal/eventstore"
)

// generatedNumber has a prefix of its own, so that it stays clear of the office's numbering.
const generatedNumber = "D-%05d"

// drawNumbers finds free numbers for new people who came without. It draws none for steps that will not be saved.
func (u *unitOfWork) drawNumbers(ctx context.Context) error {
	if u.trial || len(u.refusal()) > 0 {
		return nil
	}
	var waiting []*input
	typed := map[eventstore.Claim]bool{}
	for _, step := range u.steps {
		for _, number := range step.in.claimed {
			typed[eventstore.NumberClaim(number)] = true
		}
		if step.in.registers && step.in.newNumber == "" {
			waiting = append(waiting, step.in)
		}
	}
	// Drawing twice as many each round gets quickly past numbers that were imported with this prefix.
	for n := len(waiting); len(waiting) > 0; n = min(2*n, 10_000) {
		serials, err := u.store.DrawNumbers(ctx, n)
		if err != nil {
			return err
		}
		claims := make([]eventstore.Claim, len(serials))
		for i, serial := range serials {
			claims[i] = eventstore.NumberClaim(fmt.Sprintf(generatedNumber, serial))
		}
		holders, err := u.store.Holders(ctx, claims)
		if err != nil {
			return err
		}
		for i, claim := range claims {
			if _, taken := holders[claim]; !taken && !typed[claim] && len(waiting) > 0 {
				waiting[0].newNumber, waiting = fmt.Sprintf(generatedNumber, serials[i]), waiting[1:]
			}
		}
	}
	return nil
}

// checkNumbers reports a taken number together with the other problems. Steps that
// have none need not ask the database, because the append checks under its lock.
func (u *unitOfWork) checkNumbers(ctx context.Context) error {
	var claims []eventstore.Claim
	first, rivalry := map[eventstore.Claim]uuid.UUID{}, false
	for _, step := range u.steps {
		for _, number := range step.numbers() {
			claim := eventstore.NumberClaim(number)
			if wanter, wanted := first[claim]; wanted {
				rivalry = rivalry || wanter != step.person.ID()
			} else {
				first[claim], claims = step.person.ID(), append(claims, claim)
			}
		}
	}
	if len(claims) == 0 || !u.trial && !rivalry && len(u.refusal()) == 0 {
		return nil
	}
	holders, err := u.store.Holders(ctx, claims)
	if err != nil {
		return err
	}
	for _, step := range u.steps {
		for _, number := range step.numbers() {
			claim := eventstore.NumberClaim(number)
			// An earlier step's person is not offered as the holder: they may never be saved.
			if holder := holders[claim]; cmp.Or(holder, first[claim]) != step.person.ID() {
				step.in.fail(numberTaken(ctx, number, holder))
			}
		}
	}
	return nil
}

// numbers are those that the step needs: the typed ones, and all that its person has afterwards.
func (step *parsedStep) numbers() []string {
	numbers := step.in.claimed
	// A merge and its undo only pass numbers between their two records.
	merges := slices.ContainsFunc(step.person.Unsaved(), func(c domain.Change) bool { return domain.MergePartner(c.Event) != uuid.Nil })
	if step.person.Listed() && !merges {
		numbers = slices.Concat(numbers, step.person.Numbers().All())
	}
	// In a trial nothing is drawn, so a new person may have none.
	return slices.DeleteFunc(numbers, func(number string) bool { return number == "" })
}

// spelling returns a claimed number as it was typed.
func (u *unitOfWork) spelling(claim eventstore.Claim) string {
	for _, p := range u.changed.People {
		for _, number := range p.Numbers().All() {
			if eventstore.NumberClaim(number) == claim {
				return number
			}
		}
	}
	return claim.Value
}

// numberTaken names no holder to a sender with a scope, since that may be anybody.
func numberTaken(ctx context.Context, number string, holder uuid.UUID) domain.Problem {
	if access.In(ctx).Scoped() {
		holder = uuid.Nil
	}
	return domain.Problem{Field: "number", Code: "number.taken", Value: number, Offer: domain.Offer{Item: holder}}
}
