package faults_test

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"domicile/commands"
	"domicile/internal/app"
	"domicile/internal/testing/apptest"
)

// replicated is a server that reads from a real streaming replica, and two of its users.
type replicated struct {
	*trial
	primary, replica daemon
	server           server
	writer, onlooker user
	person           commands.Receipt // whom the replica has
}

func beginReplicated(t *testing.T) replicated {
	t.Helper()
	tr, primary := beginOnOwnPrimary(t)
	s := replicated{trial: tr, primary: primary, writer: newUser(tr.App, "writer"), onlooker: newUser(tr.App, "onlooker")}
	s.person = tr.save(tr.App, anyone())
	tr.CatchUp()
	s.replica = primary.replica()
	s.server = primary.launchServer(tr.URL, "--read-url", s.replica.URL).ready()
	return s
}

// allAt waits until every list is at a position. One read would not do: on a busy machine the primary may step in.
func (s replicated) allAt(position int64) (lists []listed) {
	s.t.Helper()
	s.eventually("every list is at position "+strconv.FormatInt(position, 10), func() bool {
		lists = s.lookThrough(s.server.remote, s.onlooker, 0)
		return !slices.ContainsFunc(lists, func(l listed) bool { return l.Freshness.Position != position })
	})
	return lists
}

func (s replicated) page(as user, path string) string {
	s.t.Helper()
	got := s.server.get(s.t.Context(), as, path)
	if !got.ok() {
		s.t.Fatalf("%s: %v", path, got)
	}
	return got.body
}

var hiddenField = regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`)

// moveByForm records the person's next move as a browser without JavaScript would, and returns the page that follows.
func (s replicated) moveByForm(as user) string {
	s.t.Helper()
	path, f := "/people/"+s.person.Person.String()+"/move", move(s.person)
	c := f.command.(commands.MovePerson)
	fields := url.Values{
		"street": {c.Address.Street}, "postal_code": {c.Address.PostalCode}, "city": {c.Address.City}, "country": {c.Address.Country},
		"on": {c.On}, "reason": {f.key}, "accept_warnings": {"true"},
	}
	for _, field := range hiddenField.FindAllStringSubmatch(s.page(as, path), -1) {
		fields.Set(field[1], field[2])
	}
	s.note(f, answer{err: commands.ErrUnconfirmed}) // a page has no receipt to compare
	var got reply
	s.eventually("the form is answered", func() bool {
		got = s.server.submit(s.t.Context(), as, path, fields)
		return !got.open()
	})
	if !got.ok() {
		s.t.Fatalf("the form: %v", got)
	}
	return got.body
}

func TestCase14WithReplayPausedTheStampStopsAndUsersSeeTheirOwnSaves(t *testing.T) {
	s := beginReplicated(t)
	pages := []string{"/people", "/addresses", "/?q=Muster", "/reports/headcount", "/reports/relocations"}
	s.replica.pauseReplay()

	if after := s.moveByForm(s.writer); !strings.Contains(after, "Stadt 2") {
		t.Errorf("the page after the save lacks it:\n%s", after)
	}
	s.person.Version++
	moved := int64(s.Events())
	s.spinnerClears(s.App, commands.Receipt{Position: moved})

	for _, path := range pages {
		if !strings.Contains(s.page(s.writer, path), "Stadt 2") {
			t.Errorf("%s hides the user's own save", path)
		}
		s.eventually(path+" comes from the replica for others, and says that it is behind", func() bool {
			page := s.page(s.onlooker, path)
			return !strings.Contains(page, "Stadt 2") && strings.Contains(page, "data-behind")
		})
	}
	stopped := s.allAt(s.person.Position)
	for i, list := range s.lookThrough(s.server.remote, s.writer, moved) {
		if list.Freshness.Position < moved {
			t.Errorf("%s ignores min_position: %+v", publishedSources[i].path, list.Freshness)
		}
	}

	// The form takes its version from the primary, or this would be a conflict.
	s.moveByForm(s.onlooker)
	for i, list := range s.allAt(s.person.Position) {
		if !list.Freshness.Behind || !list.Freshness.UpTo.Equal(stopped[i].Freshness.UpTo) {
			t.Errorf("%s went from %+v to %+v", publishedSources[i].path, stopped[i].Freshness, list.Freshness)
		}
	}

	s.replica.resumeReplay()
	s.allAt(int64(s.Events()))
	if said := s.replica.allSaid(); strings.Contains(said, "ERROR:") && strings.Contains(said, "cannot ") {
		t.Errorf("something tried to write or lock on the replica:\n%s", said)
	}
	s.finish()
}

func TestThePrimaryStepsInForAReplicaThatIsSilentGoneOrHoldsErasedPeople(t *testing.T) {
	s := beginReplicated(t)
	old := s.person.Position
	s.replica.pauseReplay()
	latest := s.saveThrough(s.server.remote, s.writer, anyone())
	s.spinnerClears(s.App, latest)
	s.allAt(old)

	// Silent: its postmaster takes no connection, and the sessions that it had are gone.
	s.replica.do(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()`)
	s.replica.freeze()
	s.allAt(latest.Position)
	s.server.end(syscall.SIGTERM)
	s.server.restart()
	s.allAt(latest.Position)
	s.server.says("the replica has failed")
	s.replica.thaw()
	s.allAt(old)

	_, err := s.Commands.Send(t.Context(), commands.ErasePerson{Target: apptest.After(s.person)})
	apptest.Must(t, err)
	if page := s.page(s.onlooker, "/people"); strings.Contains(page, s.person.Person.String()) {
		t.Error("the replica has shown somebody who was erased")
	}

	s.replica.kill()
	s.allAt(int64(s.Events()))
	s.CompareWithReplay()
}

func TestThePastComesFromAReplicaOnlyOnceThatHasReachedItAndEveryErasure(t *testing.T) {
	s := beginReplicated(t)
	knownAt := func(at time.Time) string {
		return s.page(s.onlooker, "/api/v1/addresses?known_at="+url.QueryEscape(at.Format(time.RFC3339Nano)))
	}
	s.replica.pauseReplay()
	late := s.saveThrough(s.server.remote, s.writer, anyone())
	s.spinnerClears(s.App, late)
	s.allAt(s.person.Position)
	recorded := func(saved commands.Receipt) time.Time {
		at, err := ask[time.Time](t.Context(), s.URL, `SELECT recorded_at FROM events WHERE position = `+strconv.FormatInt(saved.Position, 10))
		apptest.Must(t, err)
		return at
	}
	early := recorded(s.person)

	if list := knownAt(recorded(late)); !strings.Contains(list, late.Person.String()) {
		t.Errorf("the replica has answered for an instant that it has not reached: %s", list)
	}
	if s.replicaReads("behind") == 0 {
		t.Error("the metrics hide that the primary stepped in")
	}
	s.eventually("the replica answers for an instant that it has reached", func() bool {
		before := s.replicaReads("served")
		return strings.Contains(knownAt(early), s.person.Person.String()) && s.replicaReads("served") > before
	})

	_, err := s.Commands.Send(t.Context(), commands.ErasePerson{Target: apptest.After(s.person)})
	apptest.Must(t, err)
	if list := knownAt(early); strings.Contains(list, s.person.Person.String()) {
		t.Errorf("the past shows somebody who was erased: %s", list)
	}
}

func (s replicated) replicaReads(outcome string) int {
	s.t.Helper()
	_, rest, _ := strings.Cut(s.page(s.onlooker, "/metrics"), `domicile_replica_reads_total{outcome="`+outcome+`"} `)
	count, err := strconv.Atoi(strings.TrimSpace(strings.SplitN(rest, "\n", 2)[0]))
	apptest.Must(s.t, err)
	return count
}

func TestAReplicaGivenAsTheDatabaseIsNamedAsSuch(t *testing.T) {
	_, primary := beginOnOwnPrimary(t)

	_, err := app.Open(t.Context(), app.Config{URL: primary.replica().URL})

	if err == nil || !strings.Contains(err.Error(), "--read-url") {
		t.Errorf("the error gives no advice: %v", err)
	}
}

func TestADatabaseWithAnotherLogIsNotTakenForAReplica(t *testing.T) {
	tr, m := begin(t), newMachine(t)
	clerk := newUser(tr.App, "clerk")
	saved := tr.save(tr.App, anyone())
	other := apptest.Open(t)
	other.Register("Ada", "Okonte", apptest.Kiel)

	server := m.launchServer(tr.URL, "--read-url", other.URL).ready()

	if page := server.get(t.Context(), clerk, "/people"); !strings.Contains(page.body, saved.Person.String()) {
		t.Errorf("the list lacks the register's own people: %v", page)
	}
	server.says("the replica has failed")
	tr.finish()
}
