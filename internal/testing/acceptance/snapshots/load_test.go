package snapshots_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"

	"domicile/internal/eventstore"
	"domicile/internal/testing/apptest"
)

// register has a person and an account at version 25, each with a snapshot at 20, and a neighbour of each at 12.
type register struct {
	*apptest.App
	t                *testing.T
	people, accounts []uuid.UUID
}

func open(t *testing.T) register {
	t.Helper()
	t.Parallel()
	r := register{apptest.Open(t), t, []uuid.UUID{{1}, {2}}, []uuid.UUID{{3}, {4}}}
	r.extend(0, 20)
	r.extend(1, 12)
	r.CatchUp()
	r.extend(0, 25)
	r.CatchUp()
	r.wantSnapshots("20 12 20 12")
	return r
}

func (r register) extend(i, version int) {
	r.t.Helper()
	people.extend(r.t, r.App, r.people[i], version)
	accounts.extend(r.t, r.App, r.accounts[i], version)
}

func (r register) snapshots() string {
	r.t.Helper()
	return r.Strings(`SELECT coalesce(string_agg(version::text, ' ' ORDER BY stream_id), '') FROM snapshots WHERE format = $1`, eventstore.SnapshotFormat)[0]
}

func (r register) wantSnapshots(versions string) {
	r.t.Helper()
	if got := r.snapshots(); got != versions {
		r.t.Errorf("the snapshots are at %q, want %q", got, versions)
	}
}

// byID lets the aggregates come in any order.
func byID(set eventstore.Set) map[uuid.UUID]any {
	all := map[uuid.UUID]any{}
	for _, p := range set.People {
		all[p.ID()] = p
	}
	for _, a := range set.Accounts {
		all[a.ID()] = a
	}
	return all
}

func (r register) replayed() eventstore.Set {
	r.t.Helper()
	set, err := eventstore.Fold(r.t.Context(), r.Pool, eventstore.PersonKind, r.people, eventstore.Latest)
	apptest.Must(r.t, err)
	more, err := eventstore.Fold(r.t.Context(), r.Pool, eventstore.AccountKind, r.accounts, eventstore.Latest)
	apptest.Must(r.t, err)
	set.Add(more)
	return set
}

func (r register) wantLoaded(want eventstore.Set) {
	r.t.Helper()
	var (
		got eventstore.Set
		err error
	)
	got.People, err = r.Store.People(r.t.Context(), r.people)
	apptest.Must(r.t, err)
	got.Accounts, err = r.Store.Accounts(r.t.Context(), r.accounts)
	apptest.Must(r.t, err)
	diff := cmp.Diff(byID(want), byID(got), cmp.Exporter(func(reflect.Type) bool { return true }), cmpopts.EquateEmpty())
	if diff != "" || len(got.People) != 2 || len(got.Accounts) != 2 {
		r.t.Errorf("%d people and %d accounts (-replayed +loaded):\n%s", len(got.People), len(got.Accounts), diff)
	}
}

func TestAnySnapshotLoadsTheSameStateAndVersion(t *testing.T) {
	shared := open(t)
	want := shared.replayed()
	shared.Exec(`CREATE SCHEMA kept; CREATE TABLE kept.snapshots AS TABLE snapshots`)
	for name, change := range map[string]string{
		"current":                  `UPDATE snapshots SET format = format`,
		"missing":                  `DELETE FROM snapshots`,
		"of an older format":       `UPDATE snapshots SET format = format - 1, state = '{}'`,
		"of a newer format":        `UPDATE snapshots SET format = format + 1, state = '{}'`,
		"empty":                    `UPDATE snapshots SET state = ''`,
		"cut short":                `UPDATE snapshots SET state = substr(state, 1, 50)`,
		"readable but altered":     `UPDATE snapshots SET state = convert_to(replace(convert_from(state, 'UTF8'), '1', '2'), 'UTF8')`,
		"ahead of the log":         `UPDATE snapshots SET version = 999, position = 999`,
		"under another version":    `UPDATE snapshots SET version = version - 1, position = position - 1`,
		"under another position":   `UPDATE snapshots SET position = position + 1`,
		"holding somebody's state": `UPDATE snapshots s SET (state, checksum) = (SELECT state, checksum FROM snapshots WHERE stream_id <> s.stream_id LIMIT 1)`,
	} {
		t.Run(name, func(t *testing.T) {
			r := register{shared.In(t), t, shared.people, shared.accounts}
			for _, version := range []int{20, 12} { // so that each kind of stream is once the neighbour of a sound one
				r.Exec(`DELETE FROM snapshots; INSERT INTO snapshots TABLE kept.snapshots`)
				r.Exec(fmt.Sprint(change, ` WHERE version = `, version))
				r.wantLoaded(want)
			}
		})
	}
}

func TestALoadReadsNothingBeforeItsSnapshot(t *testing.T) {
	r := open(t)
	want := r.replayed()

	r.Exec(`SET LOCAL session_replication_role = replica; UPDATE events SET type = 'Unreadable' WHERE version < 12`)

	r.wantLoaded(want)
}

func TestTheSnapshotterStartsAgainAfterADiscard(t *testing.T) {
	r := open(t)
	want := r.replayed()

	discarded, err := r.Worker.DiscardSnapshots(t.Context())
	if err != nil || discarded != 4 {
		t.Errorf("discarded %d, error %v", discarded, err)
	}
	r.wantSnapshots("")
	r.wantLoaded(want)

	r.StartWorker()
	apptest.Eventually(t, "the snapshots are back", func() bool { return r.snapshots() == "25 12 25 12" })
	r.wantLoaded(want)
	r.CompareWithReplay()
}

func TestTheSnapshotterStartsAgainForANewFormat(t *testing.T) {
	r := open(t)
	want := r.replayed()
	// This is what the release before would have left.
	r.Exec(`UPDATE snapshots SET format = 0; UPDATE checkpoints SET name = 'snapshots-0' WHERE name LIKE 'snapshots%'`)

	r.App = apptest.OpenAt(t, r.URL)
	r.wantLoaded(want)
	r.CatchUp()

	r.wantSnapshots("25 12 25 12")
	r.wantLoaded(want)
}

func TestTheSnapshotterReplacesWhatItCannotUse(t *testing.T) {
	r := open(t)
	r.Exec(`UPDATE snapshots SET state = '' WHERE version = 20; UPDATE snapshots SET version = 999 WHERE version = 12`)

	r.extend(0, 30)
	r.extend(1, 30)
	r.wantSnapshots("20 999 20 999") // no save makes one
	r.CatchUp()

	r.wantSnapshots("30 30 30 30")
	r.wantLoaded(r.replayed())
	r.CompareWithReplay()
}
