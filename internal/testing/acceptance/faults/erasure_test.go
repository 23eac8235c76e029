package faults_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// The first keys of the locks that stall a step of the worker, before and after it has reached the erasure.
const (
	oldStepLock = 8
	newStepLock = 9
)

// stallSteps stops each step of the worker once it has read its events, and before it writes.
func (tr *trial) stallSteps(erasureAfter int) (release func(lock int)) {
	tr.Exec(fmt.Sprintf(`
		CREATE FUNCTION stall_step() RETURNS trigger LANGUAGE plpgsql AS $$
		BEGIN
			PERFORM pg_advisory_xact_lock_shared(CASE WHEN NEW.position <= %d THEN %d ELSE %d END, 0);
			RETURN NEW;
		END $$;
		CREATE TRIGGER stall BEFORE UPDATE ON checkpoints FOR EACH ROW EXECUTE FUNCTION stall_step()`, erasureAfter, oldStepLock, newStepLock))
	exec := tr.session()
	exec(fmt.Sprintf(`SELECT pg_advisory_lock(%d, 0), pg_advisory_lock(%d, 0)`, oldStepLock, newStepLock))
	return func(lock int) { exec(fmt.Sprintf(`SELECT pg_advisory_unlock(%d, 0)`, lock)) }
}

// marked is someone with enough events for a snapshot, an account and a request, all in words that occur nowhere else.
func (tr *trial) marked() commands.Receipt {
	at := func(n int) commands.Address {
		return commands.Address{Street: "Quaxelweg 1", PostalCode: "Quaxelplz", City: fmt.Sprint("Quaxelstadt ", n), Country: "DE"}
	}
	anyway := commands.Options{AcceptWarnings: true}
	saved := tr.Send(commands.RegisterPerson{Options: anyway, Number: "Quaxel-1", FamilyName: "Quaxel", Address: at(0)})
	target := func() commands.Target {
		return commands.Target{Person: saved.Person, Version: saved.Version, Options: anyway}
	}
	for n := range 10 {
		saved = tr.Send(commands.MovePerson{Target: target(), Address: at(n + 1), On: fmt.Sprint(2000+n, "-01-01")})
	}
	anyway.Actor = tr.Do(commands.Invite{UserName: "quaxel", Role: "employee", Number: "Quaxel-1"}).ID
	tr.Do(commands.RequestMove{Target: target(), Address: at(99), On: "2020-01-01"})
	return saved
}

func TestNothingComesBackOfSomeoneErasedWhileOthersHoldTheirEvents(t *testing.T) {
	tr := begin(t)
	person, bystander := tr.marked(), tr.save(tr.App, anyone())
	followers, head := tr.Count(`SELECT count(*) FROM checkpoints`), tr.Events()
	background, server := apptest.OpenAt(t, tr.URL+"&pool_max_conns=20"), apptest.OpenAt(t, tr.URL)
	release, gate := tr.stallSteps(head), tr.gate()

	// Every report and the snapshotter have folded them, and so has a rebuild of a report.
	background.StartWorker()
	tr.eventually("every step is stalled", func() bool { return tr.waitingFor(oldStepLock) == followers })
	rebuilt := make(chan error, 5)
	rebuild := func(name string) {
		go func() { rebuilt <- background.Worker.Rebuild(t.Context(), []string{name}, func(int, int) {}) }()
	}
	rebuild("relocations")
	tr.eventually("the report's rebuild waits", func() bool {
		return tr.Count(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'transactionid'`) == 1
	})
	// Rebuilds of lists fold them while the erasure is committing.
	erasing := gate.stall(server, form{"erase", commands.ErasePerson{Target: apptest.After(person)}})
	for _, list := range []string{"employees", "residences", "accounts", "requests"} {
		rebuild(list)
	}
	tr.eventually("the lists' rebuilds wait", func() bool { return tr.waitingFor(appendLock) == 4 })
	gate.open()
	apptest.Must(t, erasing().err)

	// What the steps hold is written after the erasure, which must not be called complete.
	release(oldStepLock)
	tr.eventually("the old steps are written", func() bool {
		return tr.Count(`SELECT count(*) FROM checkpoints WHERE position = $1`, head) == followers
	})
	if found := tr.InDump("Quaxel"); !slices.Contains(found, "snapshots: Quaxel") || !slices.Contains(found, "relocations: Quaxel") {
		t.Errorf("the race did not happen: the dump holds only %q", found)
	}
	complete := func() bool {
		erasure, err := tr.Reader.Erasure(t.Context(), person.Person)
		apptest.Must(t, err)
		return erasure.Complete
	}
	if complete() {
		t.Error("the erasure is called complete while their rows are back")
	}

	release(newStepLock)
	tr.eventually("the erasure is complete", complete)
	for range cap(rebuilt) {
		apptest.Must(t, <-rebuilt)
	}
	if found := tr.InDump("Quaxel"); found != nil {
		t.Errorf("the dump holds %q", found)
	}
	if problems := disorder(tr.log()); problems != nil {
		t.Error(strings.Join(problems, "\n"))
	}
	tr.spinnerClears(background, tr.save(server, move(bystander)))
	tr.CompareWithReplay()
}

func TestWhatRacesWithAnErasureDoesNotEscapeIt(t *testing.T) {
	for name, rival := range map[string]func(commands.Target) commands.Action{
		"a request": func(person commands.Target) commands.Action {
			return commands.RequestMove{Target: person, Address: commands.Address{Street: "Quaxelweg 1", PostalCode: "53111", City: "Bonn", Country: "DE"}, On: "2020-01-01"}
		},
		"an account": func(commands.Target) commands.Action {
			return commands.Invite{UserName: "quaxel", Role: "employee", Number: "2"}
		},
		"a hold": func(person commands.Target) commands.Action {
			return commands.PlaceHold{HoldTarget: commands.HoldTarget{Person: person.Person, Options: commands.Options{Reason: "Quaxel"}}}
		},
	} {
		for _, first := range []string{"erasure", "rival"} {
			t.Run(name+"/"+first+" first", func(t *testing.T) {
				tr := begin(t)
				person := apptest.After(tr.Send(commands.RegisterPerson{Number: "2", FamilyName: "Muster"}))
				asker := person
				if name == "a request" {
					asker.Actor = tr.Do(commands.Invite{UserName: "muster", Role: "employee", Number: "2"}).ID
				}
				other, exec := apptest.OpenAt(t, tr.URL), tr.session()
				erased, tied := make(chan error, 1), make(chan error, 1)
				racers := []func(){
					func() { _, err := tr.Commands.Send(t.Context(), commands.ErasePerson{Target: person}); erased <- err },
					func() { _, err := other.Commands.Do(t.Context(), rival(asker)); tied <- err },
				}
				if first == "rival" {
					slices.Reverse(racers)
				}

				// Both have decided before either is written.
				exec(`BEGIN; SELECT take_append_lock()`)
				for i, racer := range racers {
					go racer()
					tr.eventually("it waits for the lock", func() bool { return tr.waitingFor(appendLock) > i })
				}
				exec(`COMMIT`)

				if erasure, tie := <-erased, <-tied; first == "rival" {
					apptest.Must(t, tie)
					tr.wantError(erasure, commands.ErrConflict)
				} else if found := tr.InDump("Quaxel"); erasure != nil || tie == nil || found != nil {
					t.Errorf("the erasure ended with %v and its rival with %v; the dump holds %q", erasure, tie, found)
				}
			})
		}
	}
}
