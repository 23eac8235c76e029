package faults_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"domicile/internal/app"
	"domicile/internal/office"
	"domicile/internal/platform/schema"
	"domicile/internal/testing/apptest"
)

func TestAnOlderProgramRefusesANewerSchemaAndChangesNothing(t *testing.T) {
	tr := begin(t)
	ctx := t.Context()
	old := apptest.OpenAt(t, tr.URL)
	person := tr.save(old, anyone()) // which leaves the worker something to do
	// A rebuild would mend this checkpoint, though the newer release may mean it so.
	tr.Exec(`UPDATE checkpoints SET position = 1, failure = 'stopped' WHERE name = 'moves'`)
	before := tr.dump()

	// This save has passed every check before the lock when the migration commits.
	migration := tr.session()
	migration(`BEGIN; SELECT begin_migration(); INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	overtaken := tr.start(ctx, old, move(person))
	tr.eventually("the save waits for the migration", func() bool { return tr.waitingFor(appendLock) > 0 })
	migration(`COMMIT`)

	tr.wantError(overtaken().err, schema.ErrNewer)
	tr.wantError(tr.send(ctx, old, anyone()).err, schema.ErrNewer)
	tr.wantError(old.Worker.CatchUp(ctx), schema.ErrNewer)
	tr.wantError(old.Worker.Rebuild(ctx, nil, func(int, int) {}), schema.ErrNewer)
	tr.wantError(old.Store.Seal(ctx), schema.ErrNewer)
	_, err := app.Open(ctx, app.Config{URL: tr.URL, Office: office.Choice{Zone: "Asia/Tokyo"}})
	tr.wantError(err, schema.ErrNewer)

	migration(`DELETE FROM goose_db_version WHERE version_id = 9999`)
	if diff := cmp.Diff(before, tr.dump()); diff != "" {
		t.Errorf("the older program changed the database (-before +after):\n%s", diff)
	}
	tr.finish()
}

func (tr *trial) dump() map[string][]string {
	tr.t.Helper()
	tables := map[string][]string{}
	for _, table := range tr.Strings(`SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'`) {
		tables[table] = tr.Strings(`SELECT line::text FROM ` + table + ` line ORDER BY 1`)
	}
	return tables
}

func TestCase20RealProcessesRefuseANewerSchemaAndChangeNothing(t *testing.T) {
	tr, m := begin(t), newMachine(t)
	clerk := newUser(tr.App, "clerk")
	running := m.launchServer(tr.URL).ready()
	person := tr.saveThrough(running.remote, clerk, anyone())
	tr.CatchUp()

	migration := tr.session()
	migration(`BEGIN; SELECT begin_migration(); INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true); COMMIT`)
	before := tr.dump()

	if refusal := tr.post(t.Context(), running.remote, clerk, move(person)); refusal.err == nil || !strings.Contains(refusal.err.Error(), "server.outdated") {
		t.Errorf("the running server answers %+v", refusal)
	}
	for _, args := range [][]string{{"serve", "--listen=127.0.0.1:0", "--time-zone=Asia/Tokyo"}, {"worker"}, {"rebuild"}} {
		if said := m.run(tr.URL, args...).exits(1); !strings.Contains(said, "upgrade this program") {
			t.Errorf("%s says: %s", args[0], said)
		}
	}

	after := tr.dump()
	delete(before, "tokens") // each notes when it was last used
	delete(after, "tokens")
	if diff := cmp.Diff(before, after); diff != "" {
		t.Errorf("the older program changed the database (-before +after):\n%s", diff)
	}
	migration(`DELETE FROM goose_db_version WHERE version_id = 9999`)
	tr.finish()
}
