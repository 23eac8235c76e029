package payroll_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/handover"
	"domicile/internal/importer"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func regroup(from, to string) repair.Relabel {
	return repair.Relabel{Fact: "payroll_group", From: from, To: to}
}

func (o office) rename(from, to string) uuid.UUID { return o.Repair(regroup(from, to)).Batch }
func (o office) undo(id uuid.UUID) uuid.UUID      { return o.Repair(repair.Undo{Batch: id}).Batch }

func (o office) latest(r commands.Receipt) commands.Receipt {
	r.Version = o.Person(r.Person).Version()
	return r
}

func (o office) refusesRepair(code string, request repair.Request) {
	o.t.Helper()
	if _, err := o.Repairer.Run(o.t.Context(), request, repair.Options{}); codeOf(err) != code {
		o.t.Errorf("the repair ended with %v, want %s", err, code)
	}
}

// says compares a hand-over's group, its renamings and who is in no group.
func (o office) says(id uuid.UUID, want ...string) {
	o.t.Helper()
	found, err := o.Reader.Handover(o.t.Context(), id, projections.Paging{})
	apptest.Must(o.t, err)
	got := []string{found.Handover.Group}
	for _, r := range found.Groups.Renamings {
		got = append(got, fmt.Sprint(r.From, " ", r.Kind, " ", r.To))
	}
	for _, u := range found.Groups.Ungrouped {
		got = append(got, "no group: "+u.Name.Family)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		o.t.Errorf("what the hand-over says of groups differs (-want +got):\n%s", diff)
	}
}

func TestARenamedGroupKeepsItsPeopleAndItsCutOff(t *testing.T) {
	t.Parallel()
	o := open(t)
	quill := o.hire("Quill", "Hourly")
	o.hire("Reed", "Hourly")
	may := o.close("Hourly", "2026-05-31")
	renamed := o.rename("Hourly", "Weekly")

	o.refuses("handover.goes_back", commands.CloseHandover{PayrollGroup: "Weekly", Through: "2026-04-30"})
	o.refuses("handover.not_first", commands.CloseHandover{PayrollGroup: "Weekly", Through: "2026-06-30", Baseline: true})
	o.Move(o.latest(quill), apptest.Kiel, "2026-05-01")
	o.hire("Stein", "hourly")
	june := o.close("Hourly", "2026-06-30") // as a script would
	o.lists(june, "Quill [moved] retroactive", "Stein [joined]")
	o.says(june, "Weekly", "Hourly renamed Weekly")
	o.says(may, "Hourly")
	if err := o.void(may); codeOf(err) != "handover.not_latest" {
		t.Errorf("voiding the hand-over under the old name ended with %v", err)
	}

	again := o.undo(renamed)
	o.refuses("handover.goes_back", commands.CloseHandover{PayrollGroup: "Hourly", Through: "2026-05-31"})
	july := o.close("Hourly", "2026-07-31")
	o.lists(july)
	o.says(july, "Hourly", "Weekly renamed Hourly")

	o.undo(again)
	august := o.close("", "2026-08-31")
	o.lists(august)
	o.says(august, "", "Hourly renamed Weekly")
}

func TestUnitedGroupsGoOnFromWhatEachWasGiven(t *testing.T) {
	t.Parallel()
	o := open(t)
	quill, reed := o.hire("Quill", "A"), o.hire("Reed", "B")
	o.close("A", "2026-04-30")
	may := o.close("B", "2026-05-31")
	o.Move(quill, apptest.Kiel, "2026-05-10")
	o.Move(reed, apptest.Kiel, "2026-05-10")
	united := o.rename("A", "B")

	o.refuses("handover.goes_back", commands.CloseHandover{PayrollGroup: "A", Through: "2026-04-30"})
	june := o.close("B", "2026-06-30")
	o.lists(june, "Quill [moved]", "Reed [moved] retroactive")
	o.says(june, "B", "A united B")

	apptest.Must(t, o.void(june))
	apptest.Must(t, o.void(may))
	june = o.close("B", "2026-06-30")
	o.lists(june, "Quill [moved]", "Reed [joined]")

	o.Move(o.latest(quill), apptest.Ulm, "2026-06-20") // which does not keep the undo from them
	o.undo(united)
	o.refuses("handover.goes_back", commands.CloseHandover{PayrollGroup: "A", Through: "2026-05-31"})
	o.lists(o.close("B", "2026-07-31"))
	july := o.close("A", "2026-07-31")
	o.lists(july, "Quill [moved] retroactive")
	o.says(july, "A", "B separated A")
	if err := o.void(june); codeOf(err) != "handover.not_latest" {
		t.Errorf("voiding the joint hand-over ended with %v", err)
	}
}

func TestWhoStaysBehindInTheUndoOfAUnionChangesGroup(t *testing.T) {
	t.Parallel()
	o := open(t)
	o.hire("Quill", "A")
	stays := o.hire("Reed", "A")
	o.hire("Stein", "B")
	o.close("", "2026-04-30")
	united := o.rename("A", "B")
	o.lists(o.close("", "2026-05-31"))

	_, err := o.Repairer.Run(t.Context(), repair.Undo{Batch: united}, repair.Options{LeaveOut: []uuid.UUID{stays.Person}})
	apptest.Must(t, err)
	o.lists(o.close("A", "2026-06-30"), "Reed [left_group] retroactive")
	o.lists(o.close("B", "2026-06-30"), "Reed [joined]")
}

func TestARenamingThatIsCutOffListsNobody(t *testing.T) {
	t.Parallel()
	o := open(t)
	var file strings.Builder
	for i := range 260 {
		fmt.Fprintf(&file, "%d;Ada Quill%d;A\n", i+1, i)
	}
	o.Import("Number;Name;Payroll group\n"+file.String()+"999;Ben Reed;B\n", importer.Answers{})
	o.close("", "2026-03-31")
	cutOff := func(request repair.Request) uuid.UUID {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		done, err := o.Repairer.Run(ctx, request, repair.Options{Progress: func(_, _ int) { cancel() }})
		if err == nil || done.Tally.Changed() != 250 {
			t.Fatalf("the repair changed %d and ended with %v", done.Tally.Changed(), err)
		}
		return done.Batch
	}

	united := cutOff(regroup("A", "B"))
	o.lists(o.close("B", "2026-04-30"))
	rest := o.rename("A", "B")
	o.lists(o.close("", "2026-05-31"))
	o.undo(rest)
	o.undo(united)
	o.lists(o.close("", "2026-06-30"))

	united = o.rename("A", "B")
	cutOff(repair.Undo{Batch: united})
	o.lists(o.close("", "2026-07-31"))
	o.undo(united)
	august := o.close("A", "2026-08-31")
	o.lists(august)
	o.says(august, "A", "B separated A")
}

func TestARenamingOvertakesAPreviewOfItsGroupAlone(t *testing.T) {
	t.Parallel()
	o := open(t)
	o.hire("Quill", "A")
	last := o.hire("Reed", "B")
	o.rename("A", "C")

	o.refuses(handover.Overtaken, commands.CloseHandover{PayrollGroup: "A", Through: "2026-06-30", Version: new(0)})
	o.refuses(handover.Overtaken, commands.CloseHandover{Through: "2026-06-30", Position: &last.Position})
	o.lists(o.must(commands.CloseHandover{PayrollGroup: "B", Through: "2026-06-30", Position: &last.Position, Version: new(0)}), "Reed [joined]")
}

func TestAFormerNameIsFreeOnceNobodyHasIt(t *testing.T) {
	t.Parallel()
	o := open(t)
	o.hire("Quill", "A")
	o.hire("Reed", "B")
	o.close("", "2026-04-30")
	mistake := o.rename("A", "Weekly")
	o.hire("Stein", "Weekly")
	o.undo(mistake)

	o.refusesRepair("group.former_name", regroup("B", "Weekly"))
	o.refusesRepair("group.former_name", regroup("Weekly", "Other"))
	o.rename("Weekly", "A")
	meant := o.rename("B", "Weekly")
	o.lists(o.close("Weekly", "2026-05-31"))
	o.lists(o.close("A", "2026-05-31"), "Stein [joined]")

	o.rename("Weekly", "Daily")
	o.refusesRepair("group.renamed_since", repair.Undo{Batch: meant})
}

func TestAHandoverNamesWhoIsInNoGroup(t *testing.T) {
	t.Parallel()
	o := open(t)
	quill := o.hire("Quill", "")
	o.says(o.close("", "2026-03-31"), "") // an office without groups

	o.hire("Reed", "A")
	o.Send(commands.EndEmployment{Target: apptest.After(o.hire("Gone", "")), On: "2026-04-30"})
	o.Send(commands.EndEmployment{Target: apptest.After(o.hire("Leaving", "")), On: "2026-05-10"})
	o.Send(commands.RegisterPerson{FamilyName: "Later", HiredOn: "2026-06-01"})
	may := o.close("A", "2026-05-31")
	o.says(may, "A", "no group: Leaving", "no group: Quill")

	o.Send(commands.ErasePerson{Target: apptest.After(quill)})
	o.says(may, "A", "no group: Leaving")
}

func TestTheReasonOfARenamingStaysOutOfTheHandovers(t *testing.T) {
	t.Parallel()
	o := open(t)
	o.hire("Quill", "A")
	_, err := o.Repairer.Run(t.Context(), regroup("A", "B"), repair.Options{Reason: "Asked for by Quill"})
	apptest.Must(t, err)
	if diff := cmp.Diff([]string{"DetailsCorrected"}, o.Strings(`SELECT type FROM events WHERE data ? 'reason'`)); diff != "" {
		t.Error(diff)
	}
}
