package eventstore

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/signin"
)

var signInPolicies = &aggregateType[*signin.Policy, signin.Event]{
	kind: SignInKind, events: signInEvents, empty: signin.NewPolicy,
	in: func(s *Set) *[]*signin.Policy { return &s.SignIn },
}

var signInEvents = codec[signin.Event]{}.with(
	ofSignIn[signin.SecondFactorRuled],
	ofSignIn[signin.PasswordsSwitched],
	ofSignIn[signin.GracePeriodSet],
	ofSignIn[signin.AllSessionsEnded],
)

func ofSignIn[E signin.Event](data []byte) (signin.Event, error) { return unmarshal[E](data) }

// SignInPolicy loads what the office has decided about signing in.
func SignInPolicy(ctx context.Context, q Querier) (*signin.Policy, error) {
	return signInPolicies.foldOrEmpty(ctx, q, signin.PolicyID())
}

// SignInActivity returns those decisions, oldest first.
func SignInActivity(ctx context.Context, q Querier) (activity []domain.Recorded[signin.Event], err error) {
	err = signInPolicies.read(ctx, q, []uuid.UUID{signin.PolicyID()}, Latest, func(_ uuid.UUID, c domain.Recorded[signin.Event]) {
		activity = append(activity, c)
	})
	return activity, err
}
