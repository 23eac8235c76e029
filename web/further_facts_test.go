package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
	"domicile/domain/custom"
	"domicile/internal/testing/apptest"
)

func (o datedOffice) details() domain.Details { return o.Person(o.ada.Person).DetailsOn(o.Today()) }

func TestAnOfficeThatUsesNoFurtherFactSeesNone(t *testing.T) {
	o := newDatedOffice(t)
	folded := func(p *page) (names []string) {
		for _, more := range p.all("class=more") {
			for _, input := range within(more, "input") {
				names = append(names, attribute(input, "name"))
			}
		}
		return names
	}
	equal(t, "the folded fields", []string{"salutation", "title", "born_on", "private_email", "phone", "entity", "site", "cost_centre"}, folded(o.editor.open("/people/new")))
	o.editor.open(pathOf(o.ada)).hides("Date of birth", "Cost centre", "own fields")

	o.save("correct-details", "born_on", "1.3.1990", "site", "Bonn").shows("Details were added.", "1 Mar 1990", "Site Bonn")

	equal(t, "the folded fields", []string{"salutation", "title", "private_email", "phone", "entity", "cost_centre"}, folded(o.editor.open("/people/new")))
	o.editor.open("/people").hides("1990")
}

func TestADateOfBirthIsNeverInTheFuture(t *testing.T) {
	o := newDatedOffice(t)
	o.form("correct-details").submit("born_on", "16.10.2026", "title", "Dr.").is(http.StatusUnprocessableEntity).
		shows("16 Oct 2026 is in the future").holds("born_on", "16.10.2026", "title", "Dr.")
	o.save("correct-details", "born_on", "29.2.68")
	equal(t, "the date of birth", "1968-02-29", o.details().Particulars.BornOn)
}

func TestASiteFollowsItsOwnDates(t *testing.T) {
	o := newDatedOffice(t)
	o.save("transfer", "department", "Legal", "on", "2027-03-01")
	o.save("transfer", "site", "Kiel", "on", "2027-01-01")

	equal(t, "the assignment", domain.Assignment{Department: "Legal", PayrollGroup: "Monthly", Site: "Kiel"}, o.Person(o.ada.Person).DetailsOn(apptest.Day("2027-03-01")).Assignment)
	equal(t, "today's site", "", o.details().Assignment.Site)
}

func TestTwoEditorsChangeDifferentContactDetailsAndUndoThemApart(t *testing.T) {
	o := newDatedOffice(t)
	stale := o.form("change-contact")
	o.save("change-contact", "phone", "0228 4711")

	stale.submit("private_email", "ada@example.net").is(http.StatusConflict).submit().is(http.StatusOK)
	equal(t, "the details", domain.Particulars{Phone: "0228 4711", PrivateEmail: "ada@example.net"}, o.details().Particulars)

	o.save("undo?item=2")
	equal(t, "the details", domain.Particulars{PrivateEmail: "ada@example.net"}, o.details().Particulars)
}

func TestAnOddPhoneNumberIsWarnedOfAndStoredAsTyped(t *testing.T) {
	o := newDatedOffice(t)
	for _, usual := range []string{"+49 (0) 228 / 47-11", "(512) 555-0100 x12", "02284711"} {
		o.save("change-contact", "phone", usual)
		equal(t, "the phone", usual, o.details().Particulars.Phone)
	}
	o.form("change-contact").submit("phone", "ask Kim").is(http.StatusUnprocessableEntity).shows("does not look like a phone number")
}

func TestAnApprovedContactRequestChangesOnlyWhatTheEmployeeChanged(t *testing.T) {
	o := newDatedOffice(t)
	o.save("change-contact", "phone", "0228 4711", "private_email", "ada@example.net")
	ada, approval := o.asks("request-contact", "phone", "0731 4712")
	o.save("change-contact", "private_email", "quill@example.net")

	o.editor.open(approval).shows("Before: 0228 4711 After: 0731 4712").hides("has changed since").submit("phone", "0731 4713").is(http.StatusOK)

	equal(t, "the details", domain.Particulars{Phone: "0731 4713", PrivateEmail: "quill@example.net"}, o.details().Particulars)
	ada.open("/me").shows("Approved with these amendments", "Before: 0731 4712 After: 0731 4713")
}

func TestAContactRequestThatTheOfficeHasRecordedIsClosedAsDone(t *testing.T) {
	o := newDatedOffice(t)
	_, approval := o.asks("request-contact", "phone", "0731 4712")
	o.save("change-contact", "phone", "0731 4712")

	form := o.editor.open(approval).shows("already has these contact details")
	o.editor.open(linkTo(form, "close-as-done")).submit().is(http.StatusOK)

	o.recorded("PersonRegistered", "ContactChanged")
}

func TestAnOwnFieldIsRenamedAndRetiredWithoutLosingHistory(t *testing.T) {
	o := newDatedOffice(t)
	admin := o.clientOf(o.user(account.Admin))
	admin.open("/fields/new").submit("label", "Shift", "kind", "choice", "choices", "Early\r\n\r\n Late \r\n").shows("Saved.", "Choice: Early, Late", "custom.shift")
	admin.open("/fields/new").submit("label", "Permit ends", "kind", "date").is(http.StatusOK)
	o.save("change-custom-fields", "custom.shift", "late", "custom.permit_ends", "1.2.2040").shows("Shift Before: none After: Late", "1 Feb 2040")
	stale := o.form("change-custom-fields")

	admin.open(linkTo(admin.open("/fields"), "change-field")).submit("label", "Rota", "choices", "Early\nNight").is(http.StatusOK)
	o.save("change-custom-fields", "custom.permit_ends", "").shows("Rota Before: none After: Late")
	equal(t, "the values", domain.CustomValues{}.With("shift", "Late"), o.details().Custom)
	o.form("correct-details").submit("custom.shift", "Noon").is(http.StatusUnprocessableEntity).shows("not among the choices: Early, Night")

	admin.open(linkTo(admin.open("/fields"), "retire-field")).submit().shows("Retired")
	o.form("correct-details").hides("Rota")
	o.editor.open("/people/export").hides("custom.shift")
	o.editor.open(pathOf(o.ada)).shows("Rota Before: none After: Late")
	o.editor.open(pathOf(o.ada) + "/export?format=html").shows("Rota Late")
	fields := stale.fields("custom.shift", "Early")
	fields.Set("version", "3")
	o.editor.send(http.MethodPost, stale.path, fields.Encode()).is(http.StatusUnprocessableEntity).shows("“Rota” is retired")

	admin.open(linkTo(admin.open("/fields"), "reinstate-field")).submit().is(http.StatusOK)
	o.form("change-custom-fields").holds("custom.shift", "Late")
}

func TestFieldsThatCannotBeDefined(t *testing.T) {
	s := serve(t)
	form := func() *page { return s.clientOf(s.user(account.Admin)).open("/fields/new") }
	s.Do(commands.DefineField{Label: "Manager", Kind: custom.Text})
	for want, typed := range map[string][]string{
		"Enter a name":            {"label", " "},
		"is a field “Manager”":    {"label", "manager"},
		"has a place for":         {"label", "Cost Centre"},
		"List the values":         {"label", "Shift", "kind", "choice"},
		"is in the list twice":    {"label", "Shift", "kind", "choice", "choices", "Late\nLATE"},
		"Only a field that holds": {"label", "Shift", "choices", "Late"},
	} {
		form().submit(typed...).is(http.StatusUnprocessableEntity).shows(want).holds(typed...)
	}
	for i := range custom.MaxFields - 1 {
		s.Do(commands.DefineField{Label: fmt.Sprint("字段 ", i), Kind: custom.Text})
	}
	form().submit("label", "One more").is(http.StatusUnprocessableEntity).shows("Retire one first")
}

func TestAnErasurePointsToOwnFieldsThatNameThePerson(t *testing.T) {
	o := newDatedOffice(t)
	o.Do(commands.DefineField{Label: "Manager", Kind: custom.Text})
	o.Send(commands.RegisterPerson{FamilyName: "Ostrow", Custom: domain.CustomValues{}.With("manager", "Ada Quill")})

	form := o.clientOf(o.user(account.Admin)).open(pathOf(o.ada)+"/erase").shows("Ostrow", "own fields")

	if !slices.ContainsFunc(form.links(), func(link string) bool {
		return strings.HasPrefix(link, "/people/") && !strings.HasPrefix(link, pathOf(o.ada))
	}) {
		t.Error("the form does not lead to the colleague")
	}
}

func TestWhatTheOfficeRecordedBeforeItApprovedIsNoAmendment(t *testing.T) {
	o := newDatedOffice(t)
	ada, approval := o.asks("request-correction", "street", "Rinweg 13")
	o.save("correct-address", "postal_code", "53113")
	o.editor.open(approval).submit().is(http.StatusOK)
	o.save("correct-address", "postal_code", "53115")

	ada.open("/me/request-contact").submit("phone", "0731 4712", "private_email", "ada@example.net").shows("Your contact details change once")
	o.save("change-contact", "phone", "0731 4712")
	o.editor.open(linkTo(o.editor.open("/requests"), "approve")).submit().is(http.StatusOK)

	ada.open("/me").shows("Rinweg 13", "ada@example.net").hides("amendments", "which is still open")
}

func TestAnOwnFieldIsNotCalledLikeAFactInAnyLanguage(t *testing.T) {
	s := serve(t)
	admin := s.clientOf(s.user(account.Admin))
	admin.open("/fields/new").submit("label", "Shift").is(http.StatusOK)
	for _, label := range []string{"Date of birth", "geburtsdatum", "Kostenstelle"} {
		for _, form := range []string{"/fields/new", linkTo(admin.open("/fields"), "change-field")} {
			admin.open(form).submit("label", label).is(http.StatusUnprocessableEntity).shows("The register has a place for")
		}
	}
}
