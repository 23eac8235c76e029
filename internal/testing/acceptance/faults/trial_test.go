// Package faults_test puts a register on real PostgreSQL through faults.
// Each test begins a trial, does its harm, and finishes with the checks that all have in common.
package faults_test

import (
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"sync"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// trial remembers what every client was told, to hold it against the log afterwards.
type trial struct {
	*apptest.App // for looking on; no fault is aimed at it
	t            *testing.T

	reading    sync.WaitGroup
	endReading context.CancelFunc

	mu        sync.Mutex
	answers   map[string][]answer // by key
	sightings []sighting
}

type answer struct {
	commands.Receipt
	err error
}

func (a answer) unconfirmed() bool { return errors.Is(a.err, commands.ErrUnconfirmed) }

func begin(t *testing.T) *trial {
	t.Helper()
	t.Parallel()
	return trialOf(t, apptest.Open(t))
}

func trialOf(t *testing.T, a *apptest.App) *trial {
	return &trial{App: a, t: t, answers: map[string][]answer{}, endReading: func() {}}
}

// server opens the register once more, with a worker and the sealing, as the program does.
func (tr *trial) server(options ...apptest.Option) *apptest.App {
	tr.t.Helper()
	s := apptest.OpenAt(tr.t, tr.URL, options...)
	s.StartWorker()
	tr.eventually("the seal is set", func() bool { return s.StartSealing(tr.t.Context()) == nil })
	return s
}

// form is a command with its key. Sending it again is a repeat.
type form struct {
	key     string
	command commands.Command
}

// home is where everyone lives at a version, so that rows tell which events they contain.
// The postcode is doubtful on purpose: that brings it into the data-quality report.
func home(version int) commands.Address {
	n := strconv.Itoa(version)
	return commands.Address{Street: "Lindenweg 1", PostalCode: n, City: "Stadt " + n, Country: "DE"}
}

// registration gets a generated number if none is given.
func registration(number string) form {
	return form{rand.Text(), commands.RegisterPerson{Number: number, FamilyName: "Muster", Address: home(1)}}
}

func move(after commands.Receipt) form {
	on := apptest.Day("2000-01-01").AddDays(after.Version)
	return form{rand.Text(), commands.MovePerson{Target: apptest.After(after), Address: home(after.Version + 1), On: on.String()}}
}

func times(n int, newForm func() form) []form {
	forms := make([]form, n)
	for i := range forms {
		forms[i] = newForm()
	}
	return forms
}

func anyone() form { return registration("") }

// send is safe in any goroutine. The key doubles as the reason, which marks the event in the log.
func (tr *trial) send(ctx context.Context, s *apptest.App, f form) answer {
	var a answer
	options := commands.Options{Key: f.key, Reason: f.key, AcceptWarnings: true}
	a.Receipt, a.err = s.Commands.SendAll(ctx, options, []commands.Step{{f.command}})
	return tr.note(f, a)
}

func (tr *trial) note(f form, a answer) answer {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	tr.answers[f.key] = append(tr.answers[f.key], a)
	return a
}

// start sends in the background. The function that it returns waits for the answer.
func (tr *trial) start(ctx context.Context, s *apptest.App, f form) func() answer {
	done := make(chan answer, 1)
	go func() { done <- tr.send(ctx, s, f) }()
	return sync.OnceValue(func() answer {
		tr.t.Helper()
		tr.eventually("a command is answered", func() bool { return len(done) > 0 })
		return <-done
	})
}

// save repeats a form while its outcome is unknown, as the page does, and wants it accepted.
func (tr *trial) save(s *apptest.App, f form) commands.Receipt {
	tr.t.Helper()
	return tr.confirm(func() answer { return tr.send(tr.t.Context(), s, f) })
}

func (tr *trial) confirm(send func() answer) commands.Receipt {
	tr.t.Helper()
	var a answer
	tr.eventually("a save is confirmed", func() bool {
		a = send()
		return !a.unconfirmed()
	})
	apptest.Must(tr.t, a.err)
	return a.Receipt
}

// spinnerClears leaves the catching up to the workers that are running.
func (tr *trial) spinnerClears(s *apptest.App, r commands.Receipt) {
	tr.t.Helper()
	if !s.Reader.Await(tr.t.Context(), r.Position, apptest.Patience) {
		tr.t.Fatalf("the reports never reached position %d", r.Position)
	}
}

func (tr *trial) wantError(got, want error) {
	tr.t.Helper()
	if !errors.Is(got, want) {
		tr.t.Fatalf("got the error %v, want %v", got, want)
	}
}

func (tr *trial) wantEvents(want int) {
	tr.t.Helper()
	if got := tr.Events(); got != want {
		tr.t.Fatalf("the log has %d events, want %d", got, want)
	}
}

func (tr *trial) eventually(what string, holds func() bool) {
	tr.t.Helper()
	apptest.Eventually(tr.t, what, holds)
}
