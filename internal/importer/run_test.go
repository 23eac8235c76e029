package importer_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"domicile/internal/apptest"
	"domicile/internal/importer"
)

const crowdSize = 600 // over two chunks

// crowd is namesakes without numbers, whom only their addresses tell apart.
func crowd() string {
	var file strings.Builder
	file.WriteString(header)
	for i := range crowdSize {
		fmt.Fprintf(&file, ";Ada Okonte;;Weg %d;53111;Bonn;DE\n", i)
	}
	return file.String()
}

func TestAnImportThatStartsDuringAnotherDoublesNobody(t *testing.T) {
	r := open(t)
	file, rival := read(t, crowd()), apptest.OpenAt(t, r.URL).Importer
	var (
		second importer.Result
		rivals errgroup.Group
	)
	startRival := func(done, _ int) {
		if done > crowdSize/2 {
			return
		}
		rivals.Go(func() (err error) {
			second, err = rival.Run(t.Context(), file, importer.Options{})
			return err
		})
		apptest.Eventually(t, "the second import waits", func() bool {
			return r.Count(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`) > 0
		})
		r.Register("Bea", "Lind", apptest.Kiel) // saves go on meanwhile
	}

	first, err := r.Importer.Run(t.Context(), file, importer.Options{Progress: startRival})

	apptest.Must(t, errors.Join(err, rivals.Wait()))
	equal(t, []int{crowdSize, 0, crowdSize}, []int{first.Registered, second.Registered, second.Unchanged})
	equal(t, crowdSize+1, r.Count(`SELECT count(*) FROM employees`))
	equal(t, 1, r.Count(`SELECT count(DISTINCT batch_id) FROM events`))
}

func TestASecondRunFinishesAnImportThatWasCutOff(t *testing.T) {
	r := open(t)
	ctx, cutOff := context.WithCancel(t.Context())
	defer cutOff()

	first, err := r.Importer.Run(ctx, read(t, crowd()), importer.Options{Progress: func(int, int) { cutOff() }})
	if !errors.Is(err, context.Canceled) || first.Registered == 0 || first.Registered != r.Count(`SELECT count(*) FROM employees`) {
		t.Fatalf("registered %d with %d events: %v", first.Registered, r.Count(`SELECT count(*) FROM employees`), err)
	}

	r.imports(crowd(), plainly, outcome{Registered: crowdSize - first.Registered, Unchanged: first.Registered})
}

func TestAGeneratedNumberTakesNoneFromALaterRow(t *testing.T) {
	open(t).imports(crowd()+"D-00001;Bea Lind;;;;;\n", plainly, outcome{Registered: crowdSize + 1})
}
