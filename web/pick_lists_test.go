package web_test

import (
	"net/http"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

// adding answers a form that asks before it adds a value to a pick-list. Any other page stays as it is.
func (p *page) adding() *page {
	p.t.Helper()
	if !strings.Contains(p.source, "is new on the list") {
		return p
	}
	return p.submit("accept_warnings", "true")
}

func TestAFormAsksBeforeItAddsAValue(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	s.Send(commands.RegisterPerson{FamilyName: "Quill", Department: "Sales", PayrollGroup: "Monthly"})
	c := s.client()

	asked := c.open("/people/new").submit("family_name", "Reed", "department", "SALES", "payroll_group", "Monthy").is(http.StatusUnprocessableEntity)
	asked.shows("Nobody has “Monthy” so far", "Did you mean “Monthly”?").hides("is taken as")
	asked.submit("payroll_group", "Weekly", "accept_warnings", "true").is(http.StatusUnprocessableEntity).shows("Nobody has “Weekly”").hides("Did you mean")
	reed := asked.submit("accept_warnings", "true").is(http.StatusOK).shows("Sales", "Monthy").hides("SALES")

	c.open(linkTo(reed, "transfer")).submit("department", "Legal", "on", "soon").is(http.StatusUnprocessableEntity).shows("Nobody has “Legal”")
	c.open(linkTo(reed, "transfer")).submit("asks", "", "department", "Legal", "on", "2027-01-01").is(http.StatusOK)
}

func TestAFormThatWasOpenDuringARenamingDoesNotBringTheOldNameBack(t *testing.T) {
	o := newDatedOffice(t)
	form := o.form("correct-details")
	o.Repair(repair.Relabel{Fact: "department", From: "IT", To: "Systems"})

	form.submit("given_name", "Adah").is(http.StatusConflict).shows("was renamed").hides("entered wrongly were").submit().is(http.StatusOK)
	o.has("2026-10-15 Adah Quill Systems Monthly")
}

func TestAnAdminUnitesTwoGroups(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	for family, group := range map[string]string{"Quill": "Monthly", "Reed": "<b>Monthy", "Stein": "<b>Monthy", "Vale": ""} {
		s.Send(commands.RegisterPerson{Number: family, FamilyName: family, PayrollGroup: group})
	}
	admin := s.clientOf(s.user(account.Admin))
	admin.open("/handovers/preview?through=2026-05-31").shows("1 person has no payroll group", "Vale").submit().is(http.StatusOK).shows("1 person has no payroll group")

	question := linkTo(admin.open("/pick-lists").shows("<b>Monthy 2 people", "Monthly 1 person").hides("<b>"), "relabel")
	admin.open(question).shows("New name")
	admin.get(question + "&preview=true&new_value=").is(http.StatusUnprocessableEntity).shows("Enter the new name.")
	admin.get("/repairs/relabel?fact=email&value=a").is(http.StatusNotFound)
	preview := admin.open("/repairs/relabel?fact=payroll_group&value=%3Cb%3EMonthy&preview=true&new_value=monthly").shows("“<b>Monthy” is united with “Monthly”", "become one group")
	preview = preview.submit("leave_out", s.personNumbered("Stein").String()).shows("is handed over with “Monthly” all the same")
	done := preview.press("Rename for 1 person").is(http.StatusOK)
	s.awaitBatches()

	admin.open("/pick-lists").shows("Now “Monthly”", "Formerly <b>Monthy")
	admin.open("/handovers/preview?through=2026-06-30&payroll_group=%3Cb%3EMonthy").holds("payroll_group", "Monthly").shows("was united with “Monthly”").hides("Leaves the group")

	undo := strings.Replace(done.path, "/repairs/", "/repairs/undo/", 1)
	s.client().open(done.path).hides(undo).get(undo).is(http.StatusForbidden)
	admin.open(done.path).shows("Renamed for 1 person", "Undo this renaming").open(undo).shows("are two groups again", "also if they have moved").hides("Whoever has been changed since")
}

// pickLists stops at a renaming, and at what it leaves in a hand-over.
func (s tour) pickLists() {
	s.Send(commands.RegisterPerson{GivenName: "Ida", FamilyName: "Korn", Department: "Research and Development", PayrollGroup: "Seasonal"})
	s.Send(commands.RegisterPerson{GivenName: "Jon", FamilyName: "Lenz", Department: "Research and Development", PayrollGroup: "Seasonl"})
	s.visit("rename a value", "/repairs/relabel?fact=payroll_group&value=Seasonl")
	s.tab.Fill(s.text("repair.relabel.to"), "Seasonal")
	s.tab.Submit(s.text("repair.preview"))
	s.stop("preview of a union")
	s.Repair(repair.Relabel{Fact: "payroll_group", From: "Seasonl", To: "Seasonal"})
	s.visit("pick-lists", "/pick-lists")
	s.visit("hand-over after a union", "/handovers/preview?through=2026-07-31&payroll_group=Seasonal")
}
