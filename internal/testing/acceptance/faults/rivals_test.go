package faults_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// atOnce deals the forms out to two new servers, and lets go when all of them wait in a commit group.
func (tr *trial) atOnce(forms []form) []answer {
	tr.t.Helper()
	servers := []*apptest.App{apptest.OpenAt(tr.t, tr.URL), apptest.OpenAt(tr.t, tr.URL)}
	for _, s := range servers {
		s.StartWorker()
	}
	release := tr.jam(servers...)
	var pending []func() answer
	for i, f := range forms {
		pending = append(pending, tr.start(tr.t.Context(), servers[i%2], f))
	}
	tr.eventually("all are queued", func() bool { return servers[0].Store.Queued()+servers[1].Store.Queued() == len(forms) })
	release()

	var answers []answer
	for _, wait := range pending {
		answers = append(answers, wait())
	}
	return answers
}

// wantWinners wants every other answer to be the loser's refusal.
func (tr *trial) wantWinners(answers []answer, want int, lost func(error) bool) {
	tr.t.Helper()
	winners := 0
	for _, a := range answers {
		if a.err == nil {
			winners++
		} else if lost == nil || !lost(a.err) {
			tr.t.Errorf("a command failed with: %v", a.err)
		}
	}
	if winners != want {
		tr.t.Errorf("%d of %d commands won, want %d", winners, len(answers), want)
	}
}

func isConflict(err error) bool { return errors.Is(err, commands.ErrConflict) }

func TestOneOfTwentyEditsOfAVersionWinsAndTheirGroupsAreUnharmed(t *testing.T) {
	tr := begin(t)
	tr.keepReading()
	person := tr.save(tr.App, anyone())

	answers := tr.atOnce(slices.Concat(times(20, func() form { return move(person) }), times(10, anyone)))

	tr.wantWinners(answers[:20], 1, isConflict)
	tr.wantWinners(answers[20:], 10, nil)
	tr.finish()
}

func TestOneOfManyRegistrationsOfANumberWins(t *testing.T) {
	tr := begin(t)
	tr.keepReading()

	answers := tr.atOnce(slices.Concat(
		times(10, func() form { return registration("A-17") }),
		times(10, func() form { return registration("a-17") }),
		times(4, anyone)))

	tr.wantWinners(answers[:20], 1, func(err error) bool {
		refusal, _ := errors.AsType[domain.Refusal](err)
		return slices.ContainsFunc(refusal, func(p domain.Problem) bool { return p.Code == "number.taken" })
	})
	tr.wantWinners(answers[20:], 4, nil)
	tr.finish()
}

func TestOneFormSentManyTimesAtOnceIsSavedOnce(t *testing.T) {
	tr := begin(t)
	tr.keepReading()
	newcomer, moving := registration("A-17"), move(tr.save(tr.App, anyone()))

	answers := tr.atOnce(slices.Concat(slices.Repeat([]form{newcomer}, 6), slices.Repeat([]form{moving}, 6)))

	tr.wantWinners(answers, 12, nil)
	tr.finish()
}

func TestAHundredMovesIntoOneCityAtOnceAddUpExactly(t *testing.T) {
	tr := begin(t)
	tr.keepReading()
	var moves []form
	for _, registered := range tr.atOnce(times(100, anyone)) {
		moves = append(moves, move(registered.Receipt))
	}

	answers := tr.atOnce(moves)

	tr.wantWinners(answers, 100, nil)
	for _, a := range answers {
		tr.spinnerClears(tr.App, a.Receipt)
	}
	report, err := tr.Reader.Headcount(t.Context(), projections.HeadcountQuery{On: afterAllMoves})
	apptest.Must(t, err)
	want := projections.Residents{Place: projections.Place{Country: "DE", City: home(2).City}, People: 100}
	if !slices.Contains(report.Cities.Items, want) {
		t.Errorf("the headcount is %v, want %v in it", report.Cities.Items, want)
	}
	tr.finish()
}

func TestSpinnersClearDespiteAnOpenTransactionAndConflicts(t *testing.T) {
	tr := begin(t)
	server := tr.server()
	tr.keepReading()
	// With an id and a snapshot of its own, it would stall a feed that goes by transaction ids.
	tr.session()(`BEGIN ISOLATION LEVEL REPEATABLE READ; CREATE TABLE unrelated AS SELECT count(*) FROM events, checkpoints, seal`)

	person := tr.save(server, anyone())
	for range 3 {
		var pending []func() answer
		for range 4 {
			pending = append(pending, tr.start(t.Context(), server, move(person)))
		}
		var answers []answer
		for _, wait := range pending {
			if answers = append(answers, wait()); wait().err == nil {
				person = wait().Receipt
			}
		}
		tr.wantWinners(answers, 1, isConflict)
		tr.spinnerClears(server, person)
	}
	tr.finish()
}

func TestAGroupCommitsThoughOneOfItsRequestsIsCancelled(t *testing.T) {
	tr := begin(t)
	server := apptest.OpenAt(t, tr.URL)
	server.StartWorker()
	tr.keepReading()
	release := tr.jam(server)

	// The cancelled request comes first, where a group would most likely borrow its context.
	ctx, cancel := context.WithCancel(t.Context())
	abandoned := anyone()
	cancelled := tr.start(ctx, server, abandoned)
	tr.eventually("the first is queued", func() bool { return server.Store.Queued() == 1 })
	second, third := tr.start(t.Context(), server, anyone()), tr.start(t.Context(), server, anyone())
	tr.eventually("all are queued", func() bool { return server.Store.Queued() == 3 })

	cancel()
	tr.wantError(cancelled().err, commands.ErrUnconfirmed)
	release()

	tr.wantWinners([]answer{second(), third()}, 2, nil)
	if n := tr.Count(`SELECT count(*) FROM events WHERE xmin = (SELECT xmin FROM events WHERE position = $1)`, third().Position); n != 3 {
		t.Errorf("the group committed %d events, want 3", n)
	}
	tr.spinnerClears(server, tr.save(server, abandoned))
	tr.finish()
}
