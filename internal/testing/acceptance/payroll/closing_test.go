package payroll_test

import (
	"errors"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/handover"
	"domicile/internal/payroll"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestClosingNeverGoesBack(t *testing.T) {
	type closing = commands.CloseHandover
	o := open(t)
	quill := o.hire("Quill", "A")
	o.hire("Reed", "B")
	june := o.close("A", "2026-06-30")
	events := o.Events()

	o.refuses("handover.goes_back", closing{PayrollGroup: "A", Through: "2026-06-29"})
	o.refuses("handover.group_ahead", closing{Through: "2026-06-29"})
	o.refuses("handover.not_first", closing{Through: "2026-07-31", Baseline: true})
	o.refuses(handover.Overtaken, closing{PayrollGroup: "A", Through: "2026-07-31", Position: &quill.Position})
	o.refuses(handover.Overtaken, closing{Through: "2026-07-31", Version: new(0)})
	o.refuses("handover.position_unknown", closing{Through: "2026-07-31", Position: new(int64(events + 1))})
	o.refuses("date.missing", closing{})
	if o.Events() != events {
		t.Error("a refusal wrote an event")
	}

	o.lists(o.must(closing{PayrollGroup: "B", Through: "2026-05-31", Baseline: true, Version: new(0)}))
	apptest.Must(t, o.void(june))
	o.lists(o.close("A", "2026-05-31"), "Quill [joined]")
	if err := o.void(june); codeOf(err) != "handover.voided" {
		t.Errorf("voiding twice ended with %v", err)
	}
	if err := o.void(uuid.New()); !errors.Is(err, commands.ErrNotFound) {
		t.Errorf("voiding an unknown hand-over ended with %v", err)
	}
}

// atOnce returns what the closings came to: an id, or a refusal's code.
func (o office) atOnce(n int, closing func(i int) commands.CloseHandover) []string {
	results := make([]string, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() {
			closed, err := o.try(closing(i))
			if results[i] = closed.ID.String(); err != nil {
				results[i] = codeOf(err)
			}
		})
	}
	group.Wait()
	return results
}

func (o office) stores(rows int) {
	o.t.Helper()
	if got, drafts := o.Count(`SELECT count(*) FROM handover_rows`), o.Count(`SELECT count(*) FROM handover_drafts`); got != rows || drafts != 0 {
		o.t.Errorf("%d rows and %d drafts are stored, want %d and none", got, drafts, rows)
	}
}

func TestOfRivalClosingsExactlyOneWins(t *testing.T) {
	o := open(t)
	position := o.hire("Quill", "A").Position

	results := o.atOnce(8, func(i int) commands.CloseHandover {
		return commands.CloseHandover{Through: "2026-06-30", PayrollGroup: []string{"A", ""}[i%2], Position: &position}
	})

	if winners := slices.DeleteFunc(results, func(r string) bool { return r == handover.Overtaken }); len(winners) != 1 {
		t.Fatalf("besides the overtaken there are %v", winners)
	}
	o.lists(uuid.MustParse(results[0]), "Quill [joined]")
	o.stores(1)
}

func TestDifferentGroupsCloseAtOnce(t *testing.T) {
	o := open(t)
	for i := range 4 {
		o.hire("Quill", strconv.Itoa(i))
	}
	for _, id := range o.atOnce(4, func(i int) commands.CloseHandover {
		return commands.CloseHandover{Through: "2026-06-30", PayrollGroup: strconv.Itoa(i), Version: new(0)}
	}) {
		o.lists(uuid.MustParse(id), "Quill [joined]")
	}
	o.stores(4)
}

func TestADoubleClickClosesOnce(t *testing.T) {
	o := open(t)
	o.hire("Quill", "A")
	c := commands.CloseHandover{Through: "2026-06-30", Options: commands.Options{Key: "k"}}

	ids := slices.Compact(append(o.atOnce(6, func(int) commands.CloseHandover { return c }), o.must(c).String()))

	if len(ids) != 1 || o.Events() != 2 {
		t.Errorf("the answers are %v, and the log has %d events", ids, o.Events())
	}
	o.stores(1)
	c.Through = "2026-07-31"
	if _, err := o.try(c); !errors.As(err, new(*commands.KeyReusedError)) {
		t.Errorf("the key with another cut-off ended with %v", err)
	}
}

func TestTheRowsOfACrashedClosingCountForNothingAndAreSwept(t *testing.T) {
	o := open(t)
	o.hire("Quill", "A")
	comparison, err := payroll.NewComparison(t.Context(), o.Pool, handover.Terms{Through: apptest.Day("2026-06-30")}, nil, nil)
	apptest.Must(t, err)
	_, err = o.Archive.Draft(t.Context(), uuid.New(), comparison)
	apptest.Must(t, err)

	o.lists(o.close("", "2026-06-30"), "Quill [joined]")
	apptest.Must(t, o.Archive.Sweep(t.Context()))
	if o.Count(`SELECT count(*) FROM handover_rows`) != 2 {
		t.Error("a draft that may still be closed was swept")
	}
	o.Exec(`UPDATE handover_drafts SET started_at = now() - interval '1 day'`)
	apptest.Must(t, o.Archive.Sweep(t.Context()))
	o.stores(1)
}

func TestALongHandoverPagesAsItsPreviewDid(t *testing.T) {
	o := open(t)
	var steps []commands.Step
	for i := range 2*payroll.Chunk + 30 {
		steps = append(steps, commands.Step{commands.RegisterPerson{FamilyName: "Quill " + strconv.Itoa(i)}})
	}
	_, err := o.Commands.SendAll(t.Context(), commands.Options{}, steps)
	apptest.Must(t, err)
	page := func(paging projections.Paging, count bool) projections.Preview {
		paging.Limit = 150
		p, err := o.Reader.PreviewHandover(t.Context(), projections.PreviewQuery{
			Terms: handover.Terms{Through: apptest.Day("2026-06-30")}, Count: count, Paging: paging,
		})
		apptest.Must(t, err)
		return p
	}

	first := page(projections.Paging{}, true)
	second := page(projections.Paging{After: first.Next}, false)
	third := page(projections.Paging{After: second.Next}, true)
	again := page(projections.Paging{Before: third.Previous}, true)
	stored := o.rows(o.close("", "2026-06-30"))

	same := func(a, b handover.Row) bool { return a.Person == b.Person }
	if !slices.EqualFunc(slices.Concat(first.Items, second.Items, third.Items), stored, same) || !slices.EqualFunc(second.Items, again.Items, same) {
		t.Error("the preview's pages are not the stored rows")
	}
	if len(stored) != len(steps) || first.Tally.Rows != len(steps) || third.Tally != first.Tally || third.Next != "" {
		t.Errorf("%d rows are stored, and the preview counted %d and %d", len(stored), first.Tally.Rows, third.Tally.Rows)
	}
}
