package commands

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/access"
)

// The store loads nobody outside the sender's scope. This file holds the rest of what they send to their rights.

// decideWithin lets a step decide, and refuses it if that took a right which the sender lacks.
func (step *parsedStep) decideWithin(sight access.Sight, asks bool) error {
	p := step.person
	if step.in.withheld = sight.Withholds(p.Protected()); !step.in.withheld && !sight.Scoped() {
		return step.decide(asks)
	}
	earlier, mailboxes := len(p.Unsaved()), mailboxesOf(p)
	guarded := p.Protected() && !sight.Protected
	if err := step.decide(asks); err != nil {
		return err
	}
	switch {
	case step.in.withheld && (step.in.ofAddress || len(step.in.addresses) > 0 || slices.ContainsFunc(p.Unsaved()[earlier:], needsAddresses)):
		step.forbid(sight.Lacks())
	// Whoever gets a person's mail can get into their account.
	case guarded && !p.Erased() && (!p.Protected() || !slices.Equal(mailboxes, mailboxesOf(p))):
		step.forbid(domain.Problem{Code: access.NeedsProtected})
	case !step.in.invalid() && !p.Erased() && p.MergedInto() == uuid.Nil && !sight.Sees(p):
		step.leaveScope(sight)
	}
	return nil
}

// forbid leaves no other problem, since "already lives there" would confirm a guess.
func (step *parsedStep) forbid(why domain.Problem) {
	step.in.problems, step.in.notices = []domain.Problem{why}, nil
}

// harmlessTopics can change without their sender seeing any address. A new topic needs the right until it is listed.
var harmlessTopics = []domain.Topic{"registration", "name", "transfer", "employment", "details", "protection"}

// harmlessItems are the fields that name an entry of a record which is no address.
var harmlessItems = []string{"transfer", "employment", "name_change"}

func needsAddresses(c domain.Change) bool {
	return c.Event != domain.Event(domain.PersonErased{}) && !slices.Contains(harmlessTopics, c.Event.Topic())
}

func mailboxesOf(p *domain.Person) (all []string) {
	details := p.DetailsOn(domain.Always().Last)
	for _, fact := range domain.PersonFacts() {
		if fact.Kind == domain.EmailFact {
			all = append(all, fact.Of(details))
		}
	}
	return all
}

// leaveScope refuses a new person whom the sender could not see. Someone who is there may be handed to another clerk.
func (step *parsedStep) leaveScope(sight access.Sight) {
	details := step.person.DetailsOn(sight.Today)
	for fact, values := range sight.Scope.All() {
		problem := domain.Problem{Field: fact.Name, Code: "scope.outside", Hint: strings.Join(values, ", ")}
		switch {
		case slices.Contains(values, fact.Of(details)):
		case step.in.registers:
			step.in.fail(problem)
		default:
			problem.Code, problem.Warning = "scope.leaves", true
			step.in.notice([]domain.Problem{problem})
		}
	}
}

// requireAddresses refuses a sender from whom a person's addresses are withheld.
func (u *unitOfWork) requireAddresses(ctx context.Context, person uuid.UUID) error {
	p, err := u.store.Person(ctx, person)
	if sight := access.In(ctx); err == nil && sight.Withholds(p.Protected()) {
		return domain.Refusal{sight.Lacks()}
	}
	return err
}

// opensNoAccount are the events that give nobody a way into an account. A new one needs the right until it is listed.
var opensNoAccount = []string{
	account.Disabled{}.Type(), account.Enabled{}.Type(), account.RoleChanged{}.Type(), account.TokenRevoked{}.Type(), account.Erased{}.Type(),
	account.AccessChanged{}.Type(), account.SessionsEnded{}.Type(),
}

// guardProtectedAccounts keeps a sender without the right from getting into the account of a protected person, which shows their addresses.
func (u *unitOfWork) guardProtectedAccounts(ctx context.Context) error {
	sight := access.In(ctx)
	if sight.Protected {
		return nil
	}
	var holders []uuid.UUID
	for _, a := range u.changed.Accounts {
		for _, c := range a.Unsaved() {
			// A user's own account is theirs to manage, but not to tie to somebody else's record.
			_, ties := c.Event.(account.PersonLinked)
			if person := a.State().LastPerson; person != uuid.Nil && (ties || a.ID() != sight.Account && !slices.Contains(opensNoAccount, c.Event.Type())) {
				holders = append(holders, person)
			}
		}
	}
	if len(holders) == 0 {
		return nil
	}
	people, err := u.store.People(access.Lift(ctx), holders)
	if slices.ContainsFunc(people, (*domain.Person).Protected) {
		return domain.Refusal{{Code: "right.protected_account"}}
	}
	return err
}
