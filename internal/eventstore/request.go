package eventstore

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain/request"
	"domicile/internal/access"
)

var requests = &aggregateType[*request.Request, request.Event]{
	kind: RequestKind, events: requestEvents, empty: request.New, claims: requestClaims,
	in: func(s *Set) *[]*request.Request { return &s.Requests },
}

var requestEvents = codec[request.Event]{}.with(
	ofRequest[request.Submitted],
	ofRequest[request.Approved],
	ofRequest[request.ClosedAsDone],
	ofRequest[request.Declined],
	ofRequest[request.Withdrawn],
	ofRequest[request.Erased],
	ofRequest[request.Followed],

	// The second schemas add contact details.
	ofRequest[request.Submitted],
	ofRequest[request.Approved],
)

func ofRequest[E request.Event](data []byte) (request.Event, error) { return unmarshal[E](data) }

// Request loads one request as it is now, or returns [ErrNotFound], also for an erased one, and for one from outside the sender's scope.
func (s *Store) Request(ctx context.Context, id uuid.UUID) (*request.Request, error) {
	r, err := one(requests.fold(ctx, s.pool, []uuid.UUID{id}, Latest))
	if err == nil && r.State().Erased {
		return nil, ErrNotFound
	}
	if err == nil && !access.In(ctx).SeesEveryone() {
		_, err = s.Person(ctx, r.State().Person)
	}
	return r, err
}

// requestClaims allows a person one open request of each kind, so nobody can flood the inbox.
func requestClaims(r *request.Request) []Claim {
	if s := r.State(); s.Status == request.StatusOpen && !s.Beside {
		return []Claim{{OpenRequestScope, s.Person.String() + " " + string(s.Kind)}}
	}
	return nil
}
