// Package model_test sends random commands to a register and to a simple model of it.
// Both must refuse the same commands, and show the same timelines, lists and reports.
//
// For a longer search, pass -rapid.checks and -rapid.seed.
package model_test

import (
	"errors"
	"flag"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"
	"pgregory.net/rapid"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func TestMain(m *testing.M) {
	// Each sequence ends with a rebuild, so a few long ones find more in the time than many short ones.
	if err := errors.Join(flag.Set("rapid.checks", "20"), flag.Set("rapid.steps", "80")); err != nil {
		panic(err)
	}
	apptest.Main(m)
}

func TestRandomCommandsGiveWhatTheModelAndARebuildGive(t *testing.T) {
	var daysPassed atomic.Int32
	a := apptest.Open(t, apptest.Clock(func() time.Time {
		return firstToday.plus(0, int(daysPassed.Load())).date().In(time.UTC).Add(12 * time.Hour)
	}))
	merges := 0
	rapid.Check(t, func(rt *rapid.T) {
		r := &run{t: rt, app: a.In(shrinkable{t, rt}), daysPassed: &daysPassed, ids: map[*person]uuid.UUID{}}
		r.reset()
		for range rapid.IntRange(2, 3).Draw(rt, "people") {
			r.register()
		}
		rt.Repeat(map[string]func(*rapid.T){"step": func(*rapid.T) { r.step() }})

		r.compare(3)
		r.app.CompareWithReplay()
		merges += r.merges
	})
	if t.Logf("%d merges", merges); merges == 0 {
		t.Error("no sequence had a merge")
	}
}

// shrinkable sends the helpers' failures to rapid, which then looks for a shorter sequence.
type shrinkable struct {
	testing.TB
	t *rapid.T
}

func (s shrinkable) Fatal(args ...any)                 { s.t.Fatal(args...) }
func (s shrinkable) Errorf(format string, args ...any) { s.t.Errorf(format, args...) }

// run is one sequence of commands.
type run struct {
	t          *rapid.T
	app        *apptest.App
	daysPassed *atomic.Int32
	people     []*person
	ids        map[*person]uuid.UUID
	merges     int
}

func (r *run) today() day { return firstToday.plus(0, int(r.daysPassed.Load())) }

func (r *run) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// reset is much quicker than a new database.
func (r *run) reset() {
	r.daysPassed.Store(0)
	r.app.EmptyDerived()
	r.app.Exec(`SET LOCAL session_replication_role = replica; DELETE FROM events; DELETE FROM receipts; DELETE FROM snapshots;
		UPDATE checkpoints SET position = 0`)
}

func (r *run) register() {
	p := &person{number: strconv.Itoa(len(r.people) + 1), email: oneOf(r, "email", "", oddEmail, "office@example.org")}
	hired := oneOf(r, "hired", "", r.day())
	p.facts = []*fact{{kind: registration}, {kind: name, text: "Adler"}, {kind: department, text: "Sales"}, {kind: employment, from: hired}}
	p.changes = []change{{before: map[*fact]fact{p.facts[0]: {kind: registration, retracted: true}}}}
	c := commands.RegisterPerson{
		Options: commands.Options{AcceptWarnings: true},
		Number:  p.number, Email: p.email, FamilyName: "Adler", Department: "Sales", HiredOn: string(hired),
	}
	if oneOf(r, "has an address", true, true, false) {
		home := &fact{kind: residence, address: r.address(), from: oneOf(r, "since", "", "", r.day()), knownOn: r.today()}
		p.facts, c.Address, c.Since = append(p.facts, home), home.address.typed(), string(home.from)
	}
	receipt, err := r.app.Commands.Send(r.t.Context(), c)
	r.must(err)
	r.people, r.ids[p] = append(r.people, p), receipt.Person
	r.learnIDs(p.facts[3:], receipt)
}

func (r *run) step() {
	// The worker meets the log in stretches of any length, and a new month begins.
	switch rapid.IntRange(0, 30).Draw(r.t, "meanwhile") {
	case 5, 6:
		r.compare(1)
	case 7:
		r.daysPassed.Store(min(2, r.daysPassed.Load()+1))
	}

	p := r.people[rapid.IntRange(0, len(r.people)-1).Draw(r.t, "person")]
	if p.mergedBy != nil {
		r.whileMerged(p)
		return
	}
	if rapid.IntRange(0, 15).Draw(r.t, "merge") == 9 {
		r.merge(p)
		return
	}
	act := actions[rapid.IntRange(0, 10*len(actions)-1).Draw(r.t, "action")%len(actions)]
	// Nearly everything is refused to a retracted person, so they do not stay so for long.
	if !p.listed() && oneOf(r, "reinstate", true, false) {
		act = retractRegistration
	}
	known := len(p.facts)
	c, allowed := act(r, p, commands.Target{Person: r.ids[p], Version: len(p.changes), Options: commands.Options{AcceptWarnings: true}})
	if c == nil {
		return
	}
	r.learnIDs(p.facts[min(known, len(p.facts)):], r.send(c, allowed)) // undoing a merge takes facts away
}

func (r *run) learnIDs(facts []*fact, from commands.Receipt) {
	for _, f := range facts {
		f.id = r.app.Strings(`SELECT data->>$1::text FROM events WHERE position = $2`, string(f.kind), from.Position)[0]
	}
}

// compare checks every timeline, and asks the lists and reports some questions.
func (r *run) compare(questions int) {
	for _, p := range r.people {
		want, got := view{}, view{}
		p.expectTimeline(want)
		r.actualTimeline(got, r.ids[p])
		if diff := cmp.Diff(want, got); diff != "" {
			r.t.Fatalf("the timeline of person %s (-model +register):\n%s", p.number, diff)
		}
	}
	r.app.CatchUp()
	for i := range questions {
		a, b := oneOf(r, "one end", probes...), oneOf(r, "other end", probes...)
		q := question{min(a, b), max(a, b), oneOf(r, "country", "", "", "DE", "AT")}
		if i == 1 { // one question leaves no move or correction out
			q = question{first: probes[0], on: probes[len(probes)-1]}
		}
		want, got := view{}, view{}
		for _, p := range r.people {
			p.expect(want, q)
		}
		r.actual(got, q)
		if diff := cmp.Diff(want, got); diff != "" {
			r.t.Fatalf("the answer to %+v (-model +register):\n%s", q, diff)
		}
	}
}
