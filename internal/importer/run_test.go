package importer_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"domicile/commands"
	"domicile/domain/batch"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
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

func TestAnImportThatIsCutOffSaysHowFarItGot(t *testing.T) {
	r := open(t)
	ctx, cutOff := context.WithCancel(t.Context())
	defer cutOff()
	keyed := importer.Options{Key: "may", Progress: func(int, int) { cutOff() }}
	status := func() []string {
		return r.Strings(`SELECT concat_ws(' ', state->>'Status', state->>'Done', state->>'planned') FROM batches`)
	}

	first, err := r.Importer.Run(ctx, read(t, crowd()), keyed)
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	equal(t, []string{"cut_off 250 600"}, status())

	second, err := r.Importer.Run(t.Context(), read(t, crowd()), keyed)
	apptest.Must(t, err)
	equal(t, []string{"finished 600 600"}, status())
	equal(t, first.Batch, second.Batch)
	equal(t, batch.Tally{Registered: crowdSize}, second.Tally)
	r.CompareWithReplay()
}

func TestSkippedRowsLeaveTheOthersToComeIn(t *testing.T) {
	open(t).imports("Name;Hired\nAda;31.02.2026\nBea;\n", importer.Answers{SkipInvalid: true},
		outcome{Registered: 1, Refused: 1, Problems: []string{"2 Hired date.no_such_day"}})
}

func TestWhoeverChangedSinceThePreviewIsReportedAndNotOverwritten(t *testing.T) {
	r := open(t)
	r.imports("Number;Name;Department\n1;A;Sales\n2;B;Sales\n3;C;Sales\n4;D;Sales\n", plainly, outcome{Registered: 4})
	file := read(t, "Number;Name;Department\n1;A;Legal\n2;B;Legal\n3;C;Legal\n4;D;Legal\n5;E;Legal\n")
	seen, err := r.Importer.Preview(t.Context(), file, importer.Options{Answers: asCorrections})
	apptest.Must(t, err)
	r.Send(commands.CorrectDetails{Target: r.target("1"), Department: new("Audit")})
	r.Send(commands.CorrectDetails{Target: r.target("2"), Department: new("Legal")})
	r.Send(commands.RetractRegistration{Target: r.target("3")})
	r.Send(commands.RegisterPerson{Number: "5", FamilyName: "Z"})

	r.run(file, importer.Options{Answers: asCorrections, Previewed: &seen.Position}, outcome{Updated: 1, Unchanged: 1, Refused: 3, Problems: []string{
		"2 person.overtaken", "4 person.overtaken", "6 person.overtaken",
	}})
}

func TestWhoeverChangesDuringAnImportIsReportedAndHoldsNobodyUp(t *testing.T) {
	r := open(t)
	r.imports("Number;Name\n7;Bea Lind\n", plainly, outcome{Registered: 1})
	var file strings.Builder
	file.WriteString("Number;Name\n")
	for i := range crowdSize {
		fmt.Fprintf(&file, "N%d;Ada Okonte\n", i)
	}
	file.WriteString("7;Bea Lindt\n")
	interfere := sync.OnceFunc(func() {
		r.Send(commands.ChangeEmail{Target: r.target("7"), Email: "bea@example.org"})
		r.Send(commands.RegisterPerson{Number: "N400", FamilyName: "Roth"})
	})

	result, err := r.Importer.Run(t.Context(), read(t, file.String()), importer.Options{Answers: asCorrections, Progress: func(int, int) { interfere() }})

	apptest.Must(t, err)
	equal(t, batch.Tally{Registered: crowdSize - 1, Refused: 2}, result.Tally)
	equal(t, []int{402, 602}, []int{result.Problems[0].Row, result.Problems[1].Row})
	r.changed("EmailChanged")
}
