package repair_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/batch"
	"domicile/internal/importer"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

const (
	may  = header + "1;Ada Quill;Lindenwg 1;53111;Bonn;DE\n2;Ben Ostrow;Am Münstr 3;89073;Ulm;DE\n"
	june = header + "1;Ada Quill;Lindenweg 1;53111;Bonn;DE\n2;Ben Ostrow;Am Münster 3;89073;Ulm;DE\n"
)

var (
	plainly       importer.Answers
	asMoves       = importer.Answers{Changes: importer.Move, On: apptest.Day("2026-06-01")}
	asCorrections = importer.Answers{Changes: importer.Correction}
)

func (r register) undone(id uuid.UUID) int {
	r.t.Helper()
	b, _, err := r.Reader.Batch(r.t.Context(), id, projections.BatchesQuery{})
	apptest.Must(r.t, err)
	return b.Undone.People
}

func TestAnUndoMendsEachOfAPersonsEventsLatestFirst(t *testing.T) {
	r := open(t)
	const leaver = "Number;Name;Left\n1;Ada Quill;2026-03-31\n"
	imported := r.Import(leaver, plainly).Batch

	r.undo(imported, counts{Changed: 1})

	equal(t, []string{"EmploymentEndRetracted EmploymentEnded", "RegistrationRetracted PersonRegistered"},
		r.Strings(`SELECT e.type || ' ' || mistake.type FROM events e JOIN events mistake ON mistake.position = e.reverses ORDER BY e.position`))
	r.undo(imported, counts{Unchanged: 1})
	equal(t, 1, r.Import(leaver, plainly).Registered)
}

func TestMovesByMistakeAreUndoneAndImportedAsCorrections(t *testing.T) {
	r := open(t)
	r.Import(may, plainly)

	r.undo(r.Import(june, asMoves).Batch, counts{Changed: 2})
	again := r.Import(june, asMoves)
	equal(t, 2, again.Moved)
	r.undo(again.Batch, counts{Changed: 2})

	equal(t, 2, r.Import(june, asCorrections).Corrected)
	equal(t, []string{"1 Lindenweg 1, 53111 Bonn", "2 Am Münster 3, 89073 Ulm"}, r.addresses())
}

func TestWhoeverChangedSinceIsLeftAloneUntilThatIsUndone(t *testing.T) {
	r := open(t)
	first := r.Import(may, plainly).Batch
	second := r.Import(june, asMoves).Batch
	r.Send(commands.ChangeEmail{Target: r.target("1"), Email: "ada@example.org"})

	r.undo(first, counts{LeftAlone: 2})
	r.undo(second, counts{Changed: 1, LeftAlone: 1})
	equal(t, 1, r.undone(second))
	r.Send(commands.Undo{Target: r.target("1"), Change: 3})
	r.undo(second, counts{Changed: 1, Unchanged: 1})
	r.undo(first, counts{Changed: 2})

	equal(t, []int{2, 2, 0}, []int{r.undone(first), r.undone(second), len(r.addresses())})
}

func TestAnUndoCanBeUndoneAndDoneAgain(t *testing.T) {
	r := open(t)
	r.Import(may, plainly)
	old := r.addresses()
	imported := r.Import(june, asCorrections).Batch
	corrected := r.addresses()

	r.undo(r.undo(imported, counts{Changed: 2}), counts{Changed: 2})
	equal(t, corrected, r.addresses())
	equal(t, 0, r.undone(imported))

	r.undo(imported, counts{Changed: 2})
	equal(t, old, r.addresses())
	equal(t, 2, r.undone(imported))
}

func TestNobodyComesBackWhoseNumberWasTaken(t *testing.T) {
	r := open(t)
	undo := r.undo(r.Import(may, plainly).Batch, counts{Changed: 2})
	r.Send(commands.RegisterPerson{Number: "1", FamilyName: "Marsh"})

	r.undo(undo, counts{Changed: 1, LeftAlone: 1})
}

func TestWhatWasErasedStaysErased(t *testing.T) {
	r := open(t)
	r.Import(may, plainly)
	imported := r.Import(june+"3;Cleo Marsh;Murgasse 4;8010;Graz;AT\n", asMoves).Batch
	r.Send(commands.ErasePerson{Target: r.target("1")})
	r.Send(commands.RedactAddress{Target: r.target("2"), Residence: r.Person(r.target("2").Person).Timeline()[1].ID.String()})

	r.undo(imported, counts{Changed: 1, Unchanged: 1, LeftAlone: 1})

	erasure, err := r.Commands.OpenBatch(t.Context(), commands.Options{}, nil)
	apptest.Must(t, err)
	apptest.Must(t, erasure.Start(t.Context(), batch.Started{Kind: "erasure"}, nil))
	r.refuses(repair.Undo{Batch: erasure.ID()}, repair.Options{}, "undo.final")
}

func TestNothingIsLeftToUndoForSomeoneErased(t *testing.T) {
	r := open(t)
	r.Import(may, plainly)
	imported := r.Import(june+"3;Cleo Marsh;Murgasse 4;8010;Graz;AT\n", asMoves).Batch
	whole := func() bool {
		b, _, err := r.Reader.Batch(t.Context(), imported, projections.BatchesQuery{})
		apptest.Must(t, err)
		return b.Undone.Whole(b.Tally)
	}
	r.Send(commands.ErasePerson{Target: r.target("1")})
	r.run(repair.Undo{Batch: imported}, repair.Options{LeaveOut: []uuid.UUID{r.target("3").Person}}, counts{Changed: 1, Unchanged: 2})

	r.Send(commands.ErasePerson{Target: r.target("2")}) // undone and erased, who must not count twice
	equal(t, false, whole())

	r.undo(imported, counts{Changed: 1, Unchanged: 2})
	equal(t, true, whole())
}

func TestAnUndoThatWasCutOffCanBeRunAgain(t *testing.T) {
	const crowd = 260 // over one chunk
	r := open(t)
	var file strings.Builder
	for i := range crowd {
		fmt.Fprintf(&file, "%d;Ada Okonte;Weg %d;53111;Bonn;DE\n", i, i)
	}
	undo := repair.Undo{Batch: r.Import(header+file.String(), plainly).Batch}
	ctx, cutOff := context.WithCancel(t.Context())
	defer cutOff()

	first, err := r.Repairer.Run(ctx, undo, repair.Options{Key: "k", Progress: func(int, int) {
		running := r.Strings(`SELECT batch_id::text FROM batches WHERE kind = 'undo'`)[0]
		r.refuses(repair.Undo{Batch: uuid.MustParse(running)}, repair.Options{}, "undo.running")
		cutOff()
	}})
	if !errors.Is(err, context.Canceled) || first.Status != batch.StatusCutOff || len(r.addresses()) != crowd-first.Done || first.Done == crowd {
		t.Fatalf("%s after %d people: %v", first.Status, first.Done, err)
	}

	// Another key does a part of the rest, and the first key then finishes its own batch.
	rest, err := r.Repairer.Run(t.Context(), undo, repair.Options{LeaveOut: []uuid.UUID{r.target(strings.Fields(r.addresses()[0])[0]).Person}})
	apptest.Must(t, err)
	last, err := r.Repairer.Run(t.Context(), undo, repair.Options{Key: "k"})
	apptest.Must(t, err)
	equal(t, first.Batch, last.Batch)
	equal(t, []int{first.Done + 1, crowd, crowd, 0}, []int{last.Done, last.Done + rest.Done, r.undone(undo.Batch), len(r.addresses())})
}
