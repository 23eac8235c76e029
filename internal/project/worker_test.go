package project_test

import (
	"log/slog"
	"slices"
	"sync"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/project"
	"domicile/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type versionRow struct {
	Person  uuid.UUID `json:"person_id"`
	Version int       `json:"version"`
}

// folds collects each folded person that any report was given.
type folds struct {
	mu   sync.Mutex
	seen []*domain.Person
}

func (f *folds) rows(p *domain.Person) []versionRow {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !slices.Contains(f.seen, p) {
		f.seen = append(f.seen, p)
	}
	return []versionRow{{p.ID(), p.Version()}}
}

func TestEachPersonIsFoldedOnceAndAReportThatIsBehindJoinsTheOthers(t *testing.T) {
	t.Parallel()
	a, catalog, folded := apptest.Open(t), &project.Catalog{}, &folds{}
	add := func(name string) {
		a.Exec(`CREATE TABLE ` + name + ` (person_id uuid PRIMARY KEY, version integer)`)
		people := func(s eventstore.Set) []*domain.Person { return s.People }
		catalog.Report(project.Projection{Name: name, Table: name, Rows: project.Per(eventstore.PersonKind, people, folded.rows)})
		apptest.Must(t, catalog.Prepare(t.Context(), a.Pool))
	}
	worker := project.NewWorker(catalog, a.Pool, a.Store, slog.New(slog.DiscardHandler), &eventstore.Signal{})
	catchUp := func() (versions []int) {
		folded.seen = nil
		apptest.Must(t, worker.CatchUp(t.Context()))
		for _, p := range folded.seen {
			versions = append(versions, p.Version())
		}
		return versions
	}

	add("one")
	add("two")
	ada := a.Register("Ada", "Brandt", apptest.Bonn)
	if got := catchUp(); !slices.Equal(got, []int{1}) {
		t.Errorf("for two reports she was folded at the versions %v", got)
	}

	add("late")
	a.Move(ada, apptest.Kiel, "2026-01-01")
	if got := catchUp(); !slices.Equal(got, []int{1, 2}) {
		t.Errorf("for the late report, and then for all three, she was folded at the versions %v", got)
	}
	if n := a.Count(`SELECT count(*) FROM (TABLE one UNION ALL TABLE two UNION ALL TABLE late) AS reports WHERE version = 2`); n != 3 {
		t.Errorf("%d of the three reports have her move", n)
	}
}

func TestAReportThatHangsIsLeftBehind(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	holder, err := a.Pool.Begin(t.Context())
	apptest.Must(t, err)
	defer func() { _ = holder.Rollback(t.Context()) }()
	_, err = holder.Exec(t.Context(), `LOCK TABLE headcount`)
	apptest.Must(t, err)
	a.StartWorker()

	var saved commands.Receipt
	for range 2 { // the second finds the headcount waiting
		saved = a.Register("Ada", "Brandt", apptest.Bonn)
		apptest.Eventually(t, "the other reports have the save", func() bool {
			behind := a.Strings(`SELECT name FROM checkpoints WHERE position < $1 AND name <> $2`, saved.Position, project.Snapshotter)
			return slices.Equal(behind, []string{"headcount"})
		})
	}

	apptest.Must(t, holder.Rollback(t.Context()))
	if !a.Reader.Await(t.Context(), saved.Position, apptest.Patience) {
		t.Fatal("the headcount did not catch up")
	}
	if !a.Reader.Await(t.Context(), a.Move(saved, apptest.Kiel, "2026-01-01").Position, apptest.Patience) {
		t.Fatal("the headcount did not come back to the others")
	}
	a.CompareWithReplay()
}

func TestOnlyAStepPastAnErasureWaitsForTheDisk(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Exec(`
		CREATE TABLE commits (position bigint, synchronous text);
		CREATE FUNCTION note_commit() RETURNS trigger LANGUAGE plpgsql AS $$
		BEGIN
			INSERT INTO commits VALUES (NEW.position, current_setting('synchronous_commit'));
			RETURN NULL;
		END $$;
		CREATE CONSTRAINT TRIGGER note AFTER UPDATE ON checkpoints INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_commit()`)

	ada := a.Register("Ada", "Brandt", apptest.Bonn)
	a.CatchUp()
	a.Send(commands.ErasePerson{Target: apptest.After(ada)})
	a.CatchUp()
	a.Register("Bo", "Celik", apptest.Bonn)
	a.CatchUp()

	got := a.Strings(`SELECT synchronous FROM commits GROUP BY position, synchronous ORDER BY position`)
	if want := []string{"off", "on", "off"}; !slices.Equal(got, want) {
		t.Errorf("the steps committed with %q, want %q", got, want)
	}
}
