package faults_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"domicile/internal/app"
	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

func TestCase11CountsAreExactWithThreeServersAndTwoWorkersBehindPgBouncer(t *testing.T) {
	tr, m := begin(t), newMachine(t)
	clerk := newUser(tr.App, "clerk")
	pooled := m.pgBouncer(tr.URL, 5).URL // far fewer than the processes open, so sessions change hands
	servers := allReady([]server{
		m.launchServer(pooled, "--no-worker"),
		m.launchServer(pooled, "--no-worker", "--read-url", pooled),
		m.launchServer(pooled+"&default_query_exec_mode=cache_describe", "--no-worker"),
	})
	m.worker(pooled)
	m.worker(pooled)

	// Everyone moves twice, each time through another server, which is sent the same move as its neighbour.
	const people = 30
	var clerks sync.WaitGroup
	for i := range people {
		clerks.Go(func() {
			for f, step := anyone(), 0; step < 3; step++ {
				var twin sync.WaitGroup
				twin.Go(func() { tr.postUntilConfirmed(servers[(i+step+1)%3], clerk, f) })
				receipt := tr.postUntilConfirmed(servers[(i+step)%3], clerk, f)
				twin.Wait()
				f = move(receipt)
			}
		})
	}
	m.run(pooled, "rebuild").exits(0)
	clerks.Wait()

	for _, server := range servers {
		tr.reaches(server, clerk, int64(tr.Events()))
		var moves, residents int
		lists := tr.lookThrough(server, clerk, 0)
		for _, month := range lists[2].Items {
			moves += month.Moves
		}
		for _, city := range lists[3].Items {
			residents += city.People
		}
		if diff := cmp.Diff([]int{people, people, 2 * people, people}, []int{len(lists[0].Items), len(lists[1].Items), moves, residents}); diff != "" {
			t.Errorf("people, addresses, moves and headcount (-want +got):\n%s", diff)
		}
	}
	tr.finish()
}

// A migration takes two connections, so those who wait for it must not hold on to theirs.
func TestProcessesThatStartAtOnceMigrateThroughPgBouncersLastTwoConnections(t *testing.T) {
	t.Parallel()
	pooled := newMachine(t).pgBouncer(testdb.Empty(t), 2).URL

	opened := make(chan error, 5)
	for range cap(opened) {
		go func() {
			a, err := app.Open(t.Context(), app.Config{URL: pooled})
			if err == nil {
				a.Close()
			}
			opened <- err
		}()
	}

	apptest.Eventually(t, "all have started", func() bool { return len(opened) == cap(opened) })
	for range cap(opened) {
		apptest.Must(t, <-opened)
	}
}

func TestSubcommandsWorkThroughPgBouncer(t *testing.T) {
	t.Parallel()
	m, direct := newMachine(t), testdb.Empty(t)
	pooled := m.pgBouncer(direct, 3).URL
	const people = 1100 // more than an export fetches at once
	sheet, file := []byte("Number,Last name,Street,Postcode,City,Country\n"), filepath.Join(m.dir, "people.csv")
	for i := range people {
		sheet = fmt.Appendf(sheet, "%d,Muster %[1]d,Lindenweg %[1]d,53111,Bonn,DE\n", i+1)
	}
	apptest.Must(t, os.WriteFile(file, sheet, 0o600))

	m.run(pooled, "import", file).exits(0)
	a := apptest.OpenAt(t, direct)
	a.Exec(`DELETE FROM residences`)
	m.run(pooled, "rebuild").exits(0)

	if got := strings.Count(m.run(pooled, "export", "addresses").exits(0), "Lindenweg"); got != people {
		t.Errorf("the export has %d addresses, want %d", got, people)
	}
	if got := m.run(pooled, "export", "headcount").exits(0); !strings.Contains(got, fmt.Sprint("Bonn,", people)) {
		t.Errorf("the headcount is:\n%s", got)
	}
}
