package faults_test

import (
	"net/http"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// The common checks compare each receipt with the log, so a repeat can only pass with the first one.
func TestAFormRepeatedAfterACutConnectionIsSavedOnce(t *testing.T) {
	type scene struct {
		*trial
		proxy  *proxy
		server *apptest.App
	}
	cuts := map[string]func(s scene, f form){
		"before COMMIT": func(s scene, f form) {
			before := s.Events()
			s.proxy.before("COMMIT", (*link).cut)
			s.wantError(s.send(s.t.Context(), s.server, f).err, commands.ErrUnconfirmed)
			s.eventually("the database has noticed", func() bool { return !s.lockIsHeld() })
			s.wantEvents(before)
		},
		"during COMMIT": func(s scene, f form) {
			gate := s.gate()
			first := gate.stall(s.server, f)
			s.proxy.cut()
			s.wantError(first().err, commands.ErrUnconfirmed)

			// This repeat finds nothing saved yet, so only the look under the lock can catch it.
			repeat := s.start(s.t.Context(), s.App, f)
			s.eventually("the repeat waits for the lock", func() bool { return s.waitingFor(appendLock) > 0 })
			gate.open()
			apptest.Must(s.t, repeat().err)
		},
		"after COMMIT": func(s scene, f form) {
			before := s.Events()
			s.proxy.before("COMMIT", (*link).deafen)
			first := s.start(s.t.Context(), s.server, f)
			s.eventually("it has committed", func() bool { return s.Events() > before })
			s.proxy.cut()
			s.wantError(first().err, commands.ErrUnconfirmed)
		},
	}
	forms := map[string]func(commands.Receipt) form{
		"a move":         move,
		"a registration": func(commands.Receipt) form { return anyone() }, // which no version or number keeps from repeating
	}
	for when, cut := range cuts {
		for what, newForm := range forms {
			t.Run(what+" "+when, func(t *testing.T) {
				tr := begin(t)
				proxy := tr.proxy()
				server := apptest.OpenAt(t, proxy.URL)
				f := newForm(tr.save(server, anyone()))

				cut(scene{tr, proxy, server}, f)
				tr.look()
				tr.save(server, f)
				tr.save(server, f)

				tr.wantEvents(2)
				tr.finish()
			})
		}
	}
}

// The save goes through another server, so nothing but the worker's own polling can wake it.
func TestAWorkerThatLostItsConnectionsCatchesUpWhileAllIsIdle(t *testing.T) {
	for name, drop := range map[string]func(*proxy){
		"between steps": (*proxy).cut,
		"within a step": func(p *proxy) { p.before("WITH changed", (*link).cut) },
	} {
		t.Run(name, func(t *testing.T) {
			tr := begin(t)
			proxy := tr.proxy()
			apptest.OpenAt(t, proxy.URL).StartWorker()
			tr.keepReading()
			person := tr.save(tr.App, anyone())
			tr.spinnerClears(tr.App, person)

			drop(proxy)

			tr.spinnerClears(tr.App, tr.save(tr.App, move(person)))
			if proxy.trap.Load() != nil {
				t.Error("no connection was cut")
			}
			tr.finish()
		})
	}
}

// The driver reports a loss during BEGIN in other words than a loss during a query.
func TestAReadThatLosesItsConnectionSaysToTryAgain(t *testing.T) {
	tr, m := begin(t), newMachine(t)
	clerk, proxy := newUser(tr.App, "clerk"), tr.proxy()
	server := m.launchServer(proxy.URL, "--no-worker").ready()
	person := "/people/" + tr.save(tr.App, anyone()).Person.String()

	for _, path := range []string{person, "/api/v1" + person, "/api/v1/people", "/api/v1/reports/moves"} {
		proxy.before("BEGIN ISOLATION LEVEL REPEATABLE READ", (*link).cut)

		if got := server.get(t.Context(), clerk, path); got.status != http.StatusServiceUnavailable {
			t.Errorf("%s while the connection is lost: %v", path, got)
		}
		if got := server.get(t.Context(), clerk, path); !got.ok() {
			t.Errorf("%s afterwards: %v", path, got)
		}
	}
	tr.finish()
}
