package payroll_test

import (
	"sync"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/handover"
	"domicile/internal/payroll"
	"domicile/internal/testing/apptest"
)

func (o office) forgot(values ...string) {
	o.t.Helper()
	if found := o.InDump(values...); len(found) > 0 {
		o.t.Errorf("a dump still holds %v", found)
	}
}

func TestAnErasedPersonAppearsOnceMoreToEachPayrollThatHadThem(t *testing.T) {
	o := open(t)
	quill := o.Send(commands.RegisterPerson{Number: "K-4711", FamilyName: "Quill", PayrollGroup: "A", Address: apptest.Kiel})
	o.must(commands.CloseHandover{PayrollGroup: "A", Through: "2026-05-31", Baseline: true})
	quill = o.Send(commands.Transfer{Target: apptest.After(quill), PayrollGroup: new("B"), On: "2026-06-01"})
	june := o.must(commands.CloseHandover{PayrollGroup: "B", Through: "2026-06-30", Options: commands.Options{Reason: "For Quill"}})
	unknown := o.hire("Moss", "A")

	o.Send(commands.ErasePerson{Target: apptest.After(quill)})
	o.Send(commands.ErasePerson{Target: apptest.After(unknown)})

	o.forgot("Quill", "K-4711", "Hafenstra", "24103")
	o.lists(june, " [erased]")
	o.lists(o.must(commands.CloseHandover{PayrollGroup: "C", Through: "2026-06-30", Options: commands.Options{AcceptWarnings: true}}))
	o.lists(o.close("A", "2026-06-30"), " [erased]")
	told := o.close("B", "2026-06-30")
	o.lists(told, " [erased]")
	apptest.Must(t, o.void(told))
	told = o.close("", "2026-06-30")
	if rows := o.rows(told); len(rows) != 1 || rows[0].Person != quill.Person {
		t.Errorf("after voiding, the erasure is told as %+v", rows)
	}
	o.lists(o.close("", "2026-06-30"))
}

func TestABlankedAddressLeavesStoredRowsAndPayrollIsTold(t *testing.T) {
	o := open(t)
	quill := o.Move(o.hire("Quill", ""), apptest.Kiel, "2026-03-01")
	wrong := o.Person(quill.Person).Timeline()[1].ID.String()
	may := o.close("", "2026-05-31")
	quill = o.Send(commands.RenameAddress{
		Target: apptest.After(quill), Residence: wrong, On: "2026-06-01",
		Address: commands.Address{Street: "Fördeufer 2", PostalCode: "24103", City: "Kiel", Country: "DE"},
	})
	o.close("", "2026-06-30")

	o.Send(commands.RedactAddress{Target: apptest.After(quill), Residence: wrong})

	o.forgot("Hafenstra", "rdeufer", "24103")
	if stays := o.rows(may)[0].After.Stays; len(stays) != 2 || stays[0].Address.City != "Bonn" {
		t.Errorf("May now has %+v", stays)
	}
	o.lists(o.close("", "2026-06-30"), "Quill [retracted] retroactive")
	o.lists(o.close("", "2026-06-30"))
}

func TestAnErasureAfterThePreviewIsNotUndoneByClosing(t *testing.T) {
	o := open(t)
	quill := o.hire("Quill", "")
	o.close("", "2026-05-31")
	quill = o.Move(quill, apptest.Kiel, "2026-06-01")
	o.Send(commands.ErasePerson{Target: apptest.After(quill)})

	o.lists(o.must(commands.CloseHandover{Through: "2026-06-30", Position: &quill.Position}), " [erased]")
	o.lists(o.close("", "2026-06-30"))
	o.forgot("Quill", "Hafenstra")
}

// The erasure commits after the closing has read the person, and before it stores their row.
func TestAClosingThatHoldsAnErasedPersonsValuesDoesNotStoreThem(t *testing.T) {
	o := open(t)
	quill := o.hire("Quill", "")
	rival := apptest.OpenAt(t, o.URL)
	lock, err := rival.Pool.Begin(t.Context())
	apptest.Must(t, err)
	defer lock.Rollback(t.Context()) //nolint:errcheck // only a failed test has left it open
	_, err = lock.Exec(t.Context(), `SELECT take_append_lock()`)
	apptest.Must(t, err)
	waiting := func(n int) {
		apptest.Eventually(t, "another waits for the lock", func() bool {
			return rival.Count(`SELECT count(*) FROM pg_locks JOIN pg_database d ON d.oid = database
				WHERE locktype = 'advisory' AND NOT granted AND datname = current_database()`) == n
		})
	}

	var (
		both             sync.WaitGroup
		closed           commands.Closed
		erasing, closing error
	)
	both.Go(func() { _, erasing = o.Commands.Send(t.Context(), commands.ErasePerson{Target: apptest.After(quill)}) })
	waiting(1)
	both.Go(func() { closed, closing = o.try(commands.CloseHandover{Through: "2026-06-30"}) })
	waiting(2)
	apptest.Must(t, lock.Commit(t.Context()))
	both.Wait()

	apptest.Must(t, erasing)
	apptest.Must(t, closing)
	o.lists(closed.ID)
	o.forgot("Quill", "Lindenweg")
}

func TestAnErasureBlanksTheRowsOfAClosingThatIsUnderWay(t *testing.T) {
	o := open(t)
	quill := o.hire("Quill", "Nightshift")
	comparison, err := payroll.NewComparison(t.Context(), o.Pool, handover.Terms{Through: apptest.Day("2026-06-30")}, nil, nil)
	apptest.Must(t, err)
	_, err = o.Archive.Draft(t.Context(), uuid.New(), comparison)
	apptest.Must(t, err)
	if o.Count(`SELECT count(*) FROM handover_rows WHERE after::text LIKE '%Quill%'`) != 1 {
		t.Fatal("the draft has no row to blank")
	}

	o.Send(commands.ErasePerson{Target: apptest.After(quill)})

	o.forgot("Quill", "Lindenweg", "Nightshift")
}
