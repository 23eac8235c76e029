// Package access keeps from the sender of a request what they may not see: people outside their scope, and addresses without the right.
//
// A request's context carries a [Sight]. On the read side a [Guard] rewrites every query, so that its tables hold only what is in sight.
// On the write side the store loads nobody else, and commands are held to the rights before they are saved.
package access

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/platform/errclass"
)

// Sight is what one sender may see.
type Sight struct {
	account.Access
	Account uuid.UUID  // nil on the command line
	Today   civil.Date // a scope can change at midnight, with no event

	own    bool
	person uuid.UUID
	noted  *sync.Map // the protected people whose showing this request has logged; nil if nobody is looking
}

// Of returns the sight for one request.
func Of(id uuid.UUID, granted account.Access, today civil.Date) Sight {
	return Sight{Access: granted, Account: id, Today: today, noted: &sync.Map{}}
}

// OfOwnRecord returns the sight of one's own pages: one person with all their addresses, and nobody else.
func OfOwnRecord(id, person uuid.UUID) Sight {
	return Sight{Access: account.Access{Protected: true}, Account: id, own: true, person: person}
}

// whole is the sight of the program's own work, such as building the reports.
var whole = Sight{Access: account.Access{Protected: true}}

type sightKey struct{}

// With limits all that is done with the context.
func With(ctx context.Context, s Sight) context.Context { return context.WithValue(ctx, sightKey{}, s) }

// Lift is for what must take everybody into account, and shows nothing of anybody: a stamp, say, or closing a hand-over.
func Lift(ctx context.Context) context.Context { return With(ctx, whole) }

// In returns the context's sight. Without one, nothing is hidden.
func In(ctx context.Context) Sight { return inOr(ctx, whole) }

func inOr(ctx context.Context, otherwise Sight) Sight {
	if s, ok := ctx.Value(sightKey{}).(Sight); ok {
		return s
	}
	return otherwise
}

// Scoped reports whether the sender is staff who see only some people.
func (s Sight) Scoped() bool { return s.Scope != account.Scope{} }

// Sees reports whether a person exists for the sender. [View.InScope] says the same in SQL.
func (s Sight) Sees(p *domain.Person) bool {
	if s.own {
		return p.ID() == s.person
	}
	return s.Scope.Includes(p, s.Today)
}

// Withholds reports whether the sender is denied the addresses of someone who is protected, or of someone who is not.
func (s Sight) Withholds(protected bool) bool { return s.NoAddresses || protected && !s.Protected }

// The codes of the problems that a missing right causes.
const (
	NeedsAddresses = "right.addresses"
	NeedsProtected = "right.protected"
)

// ErrNoAddresses refuses a page or a list that has nothing to show to a sender who may see no address.
var ErrNoAddresses = errclass.NoAddresses.New("the account may not see addresses")

// Lacks is the problem of a sender from whom an address is withheld.
func (s Sight) Lacks() domain.Problem {
	if s.NoAddresses {
		return domain.Problem{Code: NeedsAddresses}
	}
	return domain.Problem{Code: NeedsProtected}
}

// Forbids reports whether a refusal is for a missing right, which is answered with 403.
func Forbids(refusal domain.Refusal) bool {
	return slices.ContainsFunc(refusal, func(p domain.Problem) bool { return p.Field == "" && strings.HasPrefix(p.Code, "right.") })
}

// SeesEveryone reports whether every person exists for the sender.
func (s Sight) SeesEveryone() bool { return !s.own && !s.Scoped() }
