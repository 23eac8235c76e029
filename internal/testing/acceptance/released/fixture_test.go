package released_test

// This file and testdata are a promise to those who run an earlier release. If a test here
// fails, mend the program. A new kind of event gets a further fixture: see write_test.go.

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

// A fixture is a folder in testdata with these two files.
const (
	backupFile   = "register.backup"
	expectedFile = "expected.json"
)

// expectation is what the release that wrote a fixture said about it. All of it is invented.
type expectation struct {
	Token    string            `json:"token"` // an admin's
	Name     string            `json:"name"`
	Password string            `json:"password"`
	Mover    string            `json:"mover"` // a person who has a snapshot
	Answers  map[string]answer `json:"answers"`
}

func (e expectation) departures(c client) (found []string) {
	for _, path := range slices.Sorted(maps.Keys(e.Answers)) {
		want, got := e.Answers[path], c.get(path)
		found = append(found, departures(path+": status", want.Status, got.Status)...)
		found = append(found, departures(path+": body", want.Body, got.Body)...)
	}
	return found
}

func fixtures(t *testing.T) (folders []string) {
	t.Helper()
	entries, err := os.ReadDir("testdata")
	apptest.Must(t, err)
	for _, entry := range entries {
		if entry.IsDir() {
			folder, err := filepath.Abs(filepath.Join("testdata", entry.Name()))
			apptest.Must(t, err)
			folders = append(folders, folder)
		}
	}
	return folders
}

func TestReleasedRegistersOpenWhole(t *testing.T) {
	t.Parallel()
	for _, folder := range fixtures(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) { opensWhole(t, folder) })
	}
}

func opensWhole(t *testing.T, folder string) {
	var want expectation
	apptest.Must(t, json.Unmarshal(read(t, folder, expectedFile), &want))
	p := program{t, testdb.Empty(t)}
	p.run("restore", filepath.Join(folder, backupFile))
	c := p.serve(want.Token) // which migrates

	decodeAll(t, connect(t, p.database))
	settles(t, func() []string {
		if _, err := p.try("verify"); err != nil {
			return []string{err.Error()}
		}
		return want.departures(c)
	})
	p.run("rebuild")
	settles(t, func() []string { return want.departures(c) })

	form := url.Values{"name": {want.Name}, "password": {want.Password}}.Encode()
	status, header, _ := client{t: t, origin: c.origin}.send(http.MethodPost, "/login", "application/x-www-form-urlencoded", form)
	if status != http.StatusSeeOther || header.Get("Set-Cookie") == "" {
		t.Errorf("the stored password is answered with %d, and no session", status)
	}
	c.moveReachesReport(want.Mover)
	p.run("verify")
}

func connect(t *testing.T, database string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), database)
	apptest.Must(t, err)
	t.Cleanup(func() { _ = conn.PgConn().Conn().Close() })
	return conn
}

func decodeAll(t *testing.T, conn *pgx.Conn) {
	t.Helper()
	for _, f := range formatsIn(t, conn) {
		if !slices.Contains(eventstore.Formats(), f) {
			t.Fatalf("the program no longer knows %v", f)
		}
	}
	for _, kind := range eventstore.Kinds() {
		for ids, err := range eventstore.Streams(t.Context(), conn, kind, 100) {
			apptest.Must(t, err)
			_, err = eventstore.Fold(t.Context(), conn, kind, ids, eventstore.Latest)
			apptest.Must(t, err)
		}
	}
}

// formatsIn leaves out blanked events, which would try no decoder. An erasure's own never has data.
func formatsIn(t *testing.T, q eventstore.Querier) []eventstore.Format {
	t.Helper()
	rows, _ := q.Query(t.Context(), `SELECT DISTINCT stream_kind, type, schema FROM events WHERE data IS NOT NULL OR type LIKE '%Erased'`)
	formats, err := pgx.CollectRows(rows, pgx.RowToStructByPos[eventstore.Format])
	apptest.Must(t, err)
	return formats
}

func TestEveryEventIsInAFixture(t *testing.T) {
	t.Parallel()
	var held []eventstore.Format
	for _, folder := range fixtures(t) {
		database := testdb.Empty(t)
		apptest.Must(t, apptest.Restore(t, read(t, folder, backupFile), apptest.Database(database)))
		held = append(held, formatsIn(t, connect(t, database))...)
	}
	for _, f := range eventstore.Formats() {
		if !slices.Contains(held, f) {
			t.Errorf("no fixture holds %s's %s in schema %d: add one beside the others, as write_test.go says", f.Kind, f.Type, f.Schema)
		}
	}
}
