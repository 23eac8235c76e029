package projections_test

import (
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/request"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestTheInboxHasOpenRequestsOldestFirst(t *testing.T) {
	a := open(t)
	var (
		hers commands.Target
		last uuid.UUID
	)
	for _, number := range []string{"1", "2", "3"} {
		hers = apptest.After(a.Send(commands.RegisterPerson{Number: number, FamilyName: "Brandt"}))
		hers.Actor = do(t, a, commands.Invite{UserName: number, Role: "employee", Number: number}).ID
		last = do(t, a, commands.RequestMove{Target: hers, Address: apptest.Ulm}).ID
	}
	do(t, a, commands.WithdrawRequest{RequestTarget: commands.RequestTarget{Request: last, Options: hers.Options}})
	whose := func(q projections.RequestsQuery, want ...string) {
		t.Helper()
		list, err := a.Reader.Requests(t.Context(), q)
		apptest.Must(t, err)
		var numbers []string
		for _, r := range list.Items {
			numbers = append(numbers, r.Record.Person().Numbers().Current)
		}
		wantList(t, q, numbers, want...)
	}

	whose(projections.RequestsQuery{Status: request.StatusOpen}, "1", "2")
	whose(projections.RequestsQuery{}, "3", "2", "1")
	whose(projections.RequestsQuery{Person: hers.Person}, "3")
	if n, err := a.Reader.OpenRequests(t.Context()); err != nil || n != 2 {
		t.Errorf("%d requests are open, error %v", n, err)
	}
}
