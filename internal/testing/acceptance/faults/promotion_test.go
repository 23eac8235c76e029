package faults_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"testing"

	"domicile/internal/testing/apptest"
)

func TestServersFollowAPromotedReplicaAndOwnUpToWhatItLacks(t *testing.T) {
	before, primary := beginOnOwnPrimary(t)
	clerk := newUser(before.App, "clerk")
	replica := primary.replica()
	// The promoted replica may still be named as the replica.
	server := primary.launchServer(primary.orElse(replica), "--read-url", replica.URL).ready()
	kept := registration("A1")
	person := before.saveThrough(server.remote, clerk, kept)
	before.eventually("the replica has the save", func() bool {
		position, err := ask[int64](t.Context(), replica.URL, `SELECT max(position) FROM events`)
		return err == nil && position == person.Position
	})
	replicated := maps.Clone(before.answers)

	// A change is confirmed, and reaches a follower of the log, but never the replica.
	replica.kill()
	lost := move(person)
	before.saveThrough(server.remote, clerk, lost)
	var feed struct{ Next string }
	apptest.Must(t, json.Unmarshal([]byte(server.get(t.Context(), clerk, "/api/v1/events").body), &feed))
	primary.kill()
	replica.ready()
	before.eventually("the server is not ready", func() bool { return server.get(t.Context(), clerk, "/readyz").status == http.StatusServiceUnavailable })

	replica.do(`SELECT pg_promote()`)

	after := trialOf(t, apptest.OpenAt(t, replica.URL))
	after.answers = replicated
	if again := after.saveThrough(server.remote, clerk, kept); again.Position != person.Position {
		t.Errorf("a repeat is saved at %d, though the replica had it at %d", again.Position, person.Position)
	}
	after.saveThrough(server.remote, clerk, anyone()) // takes the position of the lost change
	if followed := server.get(t.Context(), clerk, "/api/v1/events?after="+feed.Next); followed.status != http.StatusGone {
		t.Errorf("a follower who has the lost change is not told: %v", followed)
	}
	after.reaches(server.remote, clerk, after.saveThrough(server.remote, clerk, lost).Position)
	after.wantEvents(int(person.Position) + 2)
	after.finish()
}

// orElse is a URL of whichever of the two takes writes.
func (d daemon) orElse(other daemon) string {
	first, _ := d.locate(d.URL)
	second, _ := d.locate(other.URL)
	return d.withSocketIn(first.Host+","+second.Host, d.URL) + "&target_session_attrs=read-write"
}
