package commands_test

import (
	"errors"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/request"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// desk is an office with two editors, and Ada, who lives in Bonn. She is an editor too.
type desk struct {
	*apptest.App
	t           *testing.T
	record      commands.Receipt
	ada, bo, cy uuid.UUID
}

func openDesk(t *testing.T) desk {
	t.Helper()
	a := open(t)
	d := desk{App: a, t: t, record: a.Send(commands.RegisterPerson{Number: "7", GivenName: "Ada", Address: apptest.Bonn})}
	d.ada = a.Do(commands.Invite{UserName: "ada", Role: "editor", Number: "7"}).ID
	d.bo = a.Do(commands.Invite{UserName: "bo", FullName: "Bo Celik", Role: "editor"}).ID
	d.cy = a.Do(commands.Invite{UserName: "cy", Role: "editor"}).ID
	return d
}

func (d desk) hers() commands.Target {
	target := apptest.After(d.record)
	target.Actor, target.Reason = d.ada, "new flat"
	return target
}

func (d desk) moving() commands.RequestMove {
	return commands.RequestMove{Target: d.hers(), Address: apptest.Kiel, On: "2026-06-01"}
}

func (d desk) ask() uuid.UUID { return d.Do(d.moving()).ID }

func by(actor, id uuid.UUID, reason string) commands.RequestTarget {
	return commands.RequestTarget{Request: id, Options: commands.Options{Actor: actor, Reason: reason}}
}

func (d desk) approval(actor, id uuid.UUID) commands.ApproveRequest {
	return commands.ApproveRequest{RequestTarget: by(actor, id, ""), Version: d.record.Version}
}

func (d desk) read(id uuid.UUID) projections.Request {
	d.t.Helper()
	r, _, err := d.Reader.Request(d.t.Context(), id)
	apptest.Must(d.t, err)
	return r
}

func TestApprovalSendsTheOrdinaryCommandAndNamesBothPeople(t *testing.T) {
	d := openDesk(t)
	id := d.ask()
	if r := d.read(id); r.Status != request.StatusOpen || r.Old.City != "Bonn" || r.Wish.Address.City != "Kiel" || len(r.Record.Changes) != 1 {
		t.Fatalf("before the approval the request is %+v", r)
	}
	approval := d.approval(d.bo, id)
	approval.Key = "form"

	first, repeat := d.Do(approval), d.Do(approval)

	r := d.read(id)
	if r.Status != request.StatusApproved || r.Granted != r.Wish || r.DeciderName != "Bo Celik" || len(r.Record.Changes) != 2 || repeat.Position != first.Position {
		t.Fatalf("after the approval and its repeat the request is %+v", r)
	}
	change := r.Record.Changes[1]
	if moved, _ := change.Event.(domain.PersonMoved); moved.Address.City != "Kiel" || moved.On != apptest.Day("2026-06-01") || change.Reason != "new flat" {
		t.Errorf("the change is %+v", change)
	}
	if got := r.Record.Authors[first.Position]; got != (projections.Author{By: "Bo Celik", RequestedBy: "Ada"}) {
		t.Errorf("the history names %+v", got)
	}
	d.CompareWithReplay()
}

func TestAnAmendedCorrectionIsNoMove(t *testing.T) {
	d := openDesk(t)
	asked, amended := apptest.Bonn, apptest.Bonn
	asked.Street, amended.Street = "lindenweg 11", "Lindenweg 11"
	residence := d.Person(d.record.Person).Timeline()[0].ID.String()
	id := d.Do(commands.RequestCorrection{Target: d.hers(), Residence: residence, Address: asked}).ID
	approval := d.approval(d.bo, id)
	approval.Address = &amended

	d.Do(approval)

	r := d.read(id)
	corrected, _ := r.Record.Changes[1].Event.(domain.AddressCorrected)
	if corrected.Address.Street != amended.Street || r.Granted.Address != corrected.Address || r.Wish.Address.Street != asked.Street {
		t.Errorf("the request is %+v", r)
	}
}

func TestOfManyDecisionsAtOnceTheFirstCounts(t *testing.T) {
	d := openDesk(t)
	decisions := func(id uuid.UUID) []commands.Action {
		return []commands.Action{
			d.approval(d.bo, id), d.approval(d.cy, id),
			commands.DeclineRequest{RequestTarget: by(d.cy, id, "no")},
			commands.WithdrawRequest{RequestTarget: by(d.ada, id, "")},
		}
	}
	for _, c := range []struct {
		first, moves int
		refusal      string
	}{{3, 0, "request.withdrawn"}, {2, 0, "request.declined"}, {0, 1, "request.approved"}} {
		all := decisions(d.ask())
		all[0], all[c.first] = all[c.first], all[0]

		_, errs := race(t, d.App, all...)

		apptest.Must(t, errs[0])
		for _, err := range errs[1:] {
			wantProblems(t, refusalOf(t, err), c.refusal)
		}
		if n := countEvents(d.App, "PersonMoved"); n != c.moves {
			t.Errorf("%s with %d moves", c.refusal, n)
		}
	}
}

func TestNobodyDecidesTheirOwnRequest(t *testing.T) {
	d := openDesk(t)
	id := d.ask()
	wantActionRefused(t, d.App, d.approval(d.ada, id), "request.own")

	// One account has made it, and it is about the other.
	d.Do(commands.LinkPerson{AccountTarget: the(d.ada)})
	d.Do(commands.LinkPerson{AccountTarget: the(d.bo), Number: "7"})
	for _, actor := range []uuid.UUID{d.ada, d.bo} {
		wantActionRefused(t, d.App, d.approval(actor, id), "request.own")
		wantActionRefused(t, d.App, commands.DeclineRequest{RequestTarget: by(actor, id, "no")}, "request.own")
	}
	d.Do(d.approval(d.cy, id))
}

func TestAnOvertakenRequestSaysSoAndIsNotApprovedUnseen(t *testing.T) {
	d := openDesk(t)
	id := d.ask()
	d.record = d.Send(commands.ChangeEmail{Target: apptest.After(d.record), Email: "ada@example.org"})
	if got := d.read(id).Overtakers(); len(got) != 0 {
		t.Errorf("a new e-mail address overtook the request: %+v", got)
	}
	unseen := d.approval(d.bo, id)

	d.record = d.Move(d.record, apptest.Ulm, "2026-06-01")

	if got := d.read(id).Overtakers(); len(got) != 1 || got[0].Position != d.record.Position {
		t.Errorf("the request is overtaken by %+v", got)
	}
	wantActionFails(t, d.App, unseen, commands.ErrConflict)
	seen := d.approval(d.bo, id)
	wantActionRefused(t, d.App, seen, "on move.day_taken")
	seen.On = new("2026-07-01")
	d.Do(seen)
	if got := d.read(id).Overtakers(); len(got) != 0 {
		t.Errorf("a closed request is overtaken by %+v", got)
	}
}

func TestAnApprovalThatLosesToAnEditLeavesTheRequestOpen(t *testing.T) {
	d := openDesk(t)
	move := d.ask()
	residence := d.Person(d.record.Person).Timeline()[0].ID.String()
	correction := d.Do(commands.RequestCorrection{Target: d.hers(), Residence: residence, Address: apptest.Ulm}).ID

	_, errs := race(t, d.App, d.approval(d.bo, correction), d.approval(d.cy, move))

	if r := d.read(move); errs[0] != nil || !errors.Is(errs[1], commands.ErrConflict) || r.Status != request.StatusOpen || len(r.Overtakers()) != 1 {
		t.Errorf("got the errors %v, and the request %+v", errs, r)
	}
}

func TestRequestsRefuse(t *testing.T) {
	d := openDesk(t)
	strangers, incomplete, doubtful := d.moving(), d.moving(), d.moving()
	strangers.Actor, incomplete.On, incomplete.Address.City, doubtful.Address.PostalCode = d.bo, "", "", "1"

	wantActionFails(t, d.App, strangers, commands.ErrNotFound)
	wantActionRefused(t, d.App, incomplete, "on date.missing", "city city.missing")
	if refusal := refusalOf(t, doInVain(t, d.App, doubtful)); len(refusal) != 1 || !refusal[0].Warning {
		t.Errorf("a doubtful postcode gave %v", refusal)
	}

	id := d.ask()
	wantActionRefused(t, d.App, d.moving(), "request.already_open")
	wantActionRefused(t, d.App, commands.DeclineRequest{RequestTarget: by(d.bo, id, " ")}, "reason request.reason_missing")
	wantActionFails(t, d.App, commands.WithdrawRequest{RequestTarget: by(d.bo, id, "")}, commands.ErrNotFound)
	wantActionFails(t, d.App, d.approval(d.bo, d.record.Person), commands.ErrNotFound)
}
