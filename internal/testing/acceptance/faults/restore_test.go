package faults_test

import (
	"maps"
	"os"
	"sync"
	"testing"
	"time"

	"domicile/internal/platform/localpg"
	"domicile/internal/testing/apptest"
)

// Case 13. The new cluster's transaction ids start again, far below those that wrote the log.
func TestSavesGoOnAfterABackupUnderLoadIsRestoredIntoAFreshCluster(t *testing.T) {
	tr := begin(t)
	s := tr.server()
	first := tr.save(s, registration("A1"))
	moved := move(first)
	second := tr.save(s, moved)
	tr.spinnerClears(s, second)
	acknowledged := maps.Clone(tr.answers)

	var writers sync.WaitGroup
	backedUp := make(chan struct{})
	for range 3 {
		writers.Go(func() {
			for {
				tr.send(t.Context(), s, move(tr.send(t.Context(), s, anyone()).Receipt))
				select {
				case <-backedUp:
					return
				case <-time.After(20 * time.Millisecond):
				}
			}
		})
	}
	stop := sync.OnceFunc(func() { close(backedUp); writers.Wait() })
	defer stop()
	tr.eventually("the load has begun", func() bool { return tr.Events() > 2 })
	file := apptest.Backup(t, tr.URL)
	stop()
	tr.finish()

	url := freshCluster(t)
	apptest.Must(t, apptest.Restore(t, file, apptest.Database(url)))

	// What was acknowledged before the backup began must be there. Of the rest, what is there must be as it was answered.
	after := &trial{App: apptest.OpenAt(t, url), t: t, answers: acknowledged, endReading: func() {}}
	for _, e := range after.log() {
		after.answers[e.Key] = tr.answers[e.Key]
	}
	restored := after.Events()
	after.look()
	s = after.server()
	after.save(s, moved) // a repeat
	if taken := after.send(t.Context(), s, registration("A1")); taken.err == nil {
		t.Error("a personnel number was given twice")
	}
	after.save(s, anyone())
	after.spinnerClears(s, after.save(s, move(second)))
	after.wantEvents(restored + 2)
	after.finish()
}

func freshCluster(t *testing.T) (url string) {
	t.Helper()
	dir, err := os.MkdirTemp("", "domicile-test-") // under root, PostgreSQL's account cannot enter t.TempDir
	apptest.Must(t, err)
	t.Cleanup(func() { apptest.Must(t, os.RemoveAll(dir)) })
	server, err := localpg.Open(t.Context(), localpg.Options{Dir: dir, Bin: os.Getenv("DOMICILE_POSTGRES_BIN")})
	apptest.Must(t, err)
	t.Cleanup(func() { apptest.Must(t, server.Close()) })
	return server.URL()
}
