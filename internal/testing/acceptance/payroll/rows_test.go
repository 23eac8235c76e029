package payroll_test

import (
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"domicile/commands"
	"domicile/internal/exporter"
	"domicile/internal/listing"
	"domicile/internal/testing/apptest"
)

func TestWhatAHandoverLists(t *testing.T) {
	type who = commands.Receipt
	undo := func(o office, r who) { o.Send(commands.Undo{Target: apptest.After(r), Change: r.Version}) }
	home := func(o office, r who) string { return o.Person(r.Person).Timeline()[1].ID.String() }
	renamed := apptest.Kiel
	renamed.Street = "Fördeufer 2"

	// Quill moved to Kiel on 1 March. May was handed over, and now June is.
	for name, c := range map[string]struct {
		change func(o office, quill who)
		want   []string
	}{
		"a move":                  {func(o office, r who) { o.Move(r, apptest.Ulm, "2026-06-01") }, []string{"Quill [moved]"}},
		"a move entered late":     {func(o office, r who) { o.Move(r, apptest.Ulm, "2026-05-31") }, []string{"Quill [moved] retroactive"}},
		"a move abroad":           {func(o office, r who) { o.Move(r, apptest.Graz, "2026-06-30") }, []string{"Quill [moved] cross-border"}},
		"a move after the cutoff": {func(o office, r who) { o.Move(r, apptest.Ulm, "2026-07-01") }, nil},
		"a move and its undoing":  {func(o office, r who) { undo(o, o.Move(r, apptest.Ulm, "2026-06-01")) }, nil},
		"a retraction":            {undo, []string{"Quill [retracted] retroactive"}},
		"the same move entered again": {func(o office, r who) {
			o.Move(o.Send(commands.RetractMove{Target: apptest.After(r), Residence: home(o, r)}), apptest.Kiel, "2026-03-01")
		}, nil},
		"a move put off into June": {func(o office, r who) {
			o.Send(commands.CorrectMoveDate{Target: apptest.After(r), Residence: home(o, r), On: "2026-06-10"})
		}, []string{"Quill [corrected] retroactive"}},
		"a renaming": {func(o office, r who) {
			o.Send(commands.RenameAddress{Target: apptest.After(r), Residence: home(o, r), Address: renamed, On: "2026-06-10"})
		}, []string{"Quill [renamed]"}},
		"a new name and number": {func(o office, r who) {
			r = o.Send(commands.ChangeName{Target: apptest.After(r), FamilyName: "Reed", On: "2026-06-10"})
			o.Send(commands.ChangeNumber{Target: apptest.After(r), Number: "7"})
		}, []string{"Reed [number_changed name_changed]"}},
		"leaving, entered late": {func(o office, r who) {
			o.Send(commands.EndEmployment{Target: apptest.After(r), On: "2026-04-30"})
		}, []string{"Quill [employment_changed] retroactive"}},
		"another department": {func(o office, r who) {
			o.Send(commands.Transfer{Target: apptest.After(r), Department: new("Legal"), On: "2026-06-10"})
		}, nil},
		"another group": {func(o office, r who) {
			o.Send(commands.Transfer{Target: apptest.After(r), PayrollGroup: new("B"), On: "2026-06-10"})
		}, []string{"Quill [left_group joined]"}},
		"a retracted registration": {func(o office, r who) {
			o.Send(commands.RetractRegistration{Target: apptest.After(r)})
		}, []string{"Quill [removed] retroactive"}},
		"a joiner with a history": {func(o office, _ who) { o.Move(o.hire("Moss", ""), apptest.Graz, "2021-01-01") }, []string{"Moss [joined]"}},
	} {
		t.Run(name, func(t *testing.T) {
			o := open(t)
			quill := o.Move(o.hire("Quill", "A"), apptest.Kiel, "2026-03-01")
			o.close("", "2026-05-31")
			c.change(o, quill)

			o.lists(o.close("", "2026-06-30"), c.want...)
			o.lists(o.close("", "2026-06-30"))
		})
	}
}

func TestACutOffReachesPlannedChangesWithoutANewEvent(t *testing.T) {
	o := open(t)
	o.Move(o.hire("Moss", "A"), apptest.Kiel, "2026-07-31")
	o.Send(commands.Transfer{Target: apptest.After(o.hire("Quill", "A")), PayrollGroup: new("B"), On: "2026-07-01"})
	o.Send(commands.EndEmployment{Target: apptest.After(o.hire("Reed", "A")), On: "2026-07-31"})
	o.Send(commands.RegisterPerson{FamilyName: "Vale", PayrollGroup: "A", HiredOn: "2026-07-31"})
	o.lists(o.must(commands.CloseHandover{Through: "2026-06-30", Baseline: true}))

	o.lists(o.close("B", "2026-07-31"), "Quill [joined]")
	o.lists(o.close("A", "2026-07-31"), "Moss [moved]", "Quill [left_group]", "Reed [employment_changed]", "Vale [joined]")
	o.lists(o.close("", "2026-07-31"))
}

func TestAllTogetherGivesWhatTheGroupsHaveNotHad(t *testing.T) {
	o := open(t)
	o.hire("Moss", "")
	quill := o.hire("Quill", "A")
	o.lists(o.close("A", "2026-05-31"), "Quill [joined]")
	quill = o.Send(commands.Transfer{Target: apptest.After(quill), PayrollGroup: new("B"), On: "2026-06-01"})
	o.lists(o.close("B", "2026-06-15"), "Quill [joined]")
	o.Move(quill, apptest.Ulm, "2026-06-20")

	o.lists(o.close("", "2026-06-30"), "Moss [joined]", "Quill [left_group]", "Quill [moved]")
	o.lists(o.close("A", "2026-06-30"))
}

func TestStoredRowsOutlastChangesAndARebuild(t *testing.T) {
	o := open(t)
	quill := o.hire("Quill", "A")
	may := o.close("", "2026-05-31")
	o.Send(commands.CorrectDetails{Target: apptest.After(quill), FamilyName: new("Quil")})

	o.CompareWithReplay()

	o.lists(may, "Quill [joined]")
	o.lists(o.close("", "2026-06-30"), "Quil [name_changed] retroactive")
}

func TestTheFileOfAHandoverIsTheSameLater(t *testing.T) {
	var days atomic.Int64
	o := office{apptest.Open(t, apptest.Clock(func() time.Time { return time.Date(2026, 6, 15+int(days.Load()), 12, 0, 0, 0, time.UTC) })), t}
	quill := o.hire("Quill", "A")
	may := o.close("", "2026-05-31")
	export := func() string {
		in := o.Ask("")
		in.Subject = may
		file, err := exporter.New(o.Reader, o.Commands, o.Office).Export(t.Context(), listing.Handover.Table(in), exporter.Options{Format: exporter.CSV})
		apptest.Must(t, err)
		defer file.Close()
		text, err := io.ReadAll(file)
		apptest.Must(t, err)
		return string(text)
	}
	first := export()

	days.Add(3)
	o.Move(quill, apptest.Kiel, "2026-01-01")

	if later := export(); later != first || !strings.Contains(first, "Lindenweg 1") {
		t.Errorf("the file was\n%s\nand is now\n%s", first, later)
	}
}
