package web_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func TestTheFormListsWhatAnErasureLeaves(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	gone := s.Send(commands.RegisterPerson{Number: "7", GivenName: "Jürgen", FamilyName: "Müllerschön"})
	lodging := apptest.Kiel
	lodging.Extra = "c/o Jürgen Müllerschön"
	ben := s.Send(commands.RegisterPerson{Number: "8", GivenName: "Ben", FamilyName: "Ostrow", Address: lodging})
	admin := s.clientOf(s.user(account.Admin))

	form := admin.open(pathOf(gone)+"/erase").shows("What stays", "Ostrow, Ben 8 · Address c/o Jürgen Müllerschön")
	equal(t, "that the colleague is linked", true, slices.Contains(form.links(), pathOf(ben)))
	form.submit("confirmation", "7").is(http.StatusGone)

	s.CatchUp()
	admin.get(pathOf(gone)).shows("The erasure is complete", "may still name them").hides("nothing")
	admin.open(pathOf(ben)).shows("c/o Jürgen Müllerschön")
	admin.open(pathOf(ben) + "/erase").hides("What stays")
}

func TestTheFormSaysWhomPayrollHasYetToBeToldAbout(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Do(commands.SetRetention{Years: "5"})
	known := s.Send(commands.RegisterPerson{Number: "0042", GivenName: "Jo", FamilyName: "Alderwick", PayrollGroup: "Monthly"})
	known = s.Send(commands.EndEmployment{Target: apptest.After(known), On: "2015-03-31"})
	_, err := s.Commands.CloseHandover(t.Context(), commands.CloseHandover{Through: "2026-05-31", Baseline: true})
	apptest.Must(t, err)
	s.Send(commands.ChangeNumber{Target: apptest.After(known), Number: "N-1"})
	unknown := s.leaver("Kim", "Birkenfeld", "2016-03-31")
	admin := s.clientOf(s.user(account.Admin))

	for _, path := range []string{pathOf(known) + "/erase", "/retention/erase"} {
		form := admin.open(path).shows("Payroll has yet to be told about 1 person", "Alderwick, Jo 0042 · Monthly")
		file := path + "/export?format=csv"
		equal(t, "that the file is offered", true, slices.Contains(form.links(), file))
		admin.get(file).isFile().shows("0042,Monthly," + known.Person.String()).hides(unknown.Person.String())
	}
	admin.open(pathOf(unknown) + "/erase").hides("yet to be told")
	admin.open("/exports").shows("Numbers for payroll before an erasure")
}

func TestBrowserWhatStaysAndWhomPayrollHasFitANarrowScreen(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Do(commands.SetRetention{Years: "5"})
	gone, lodging := s.leaver("Jürgen", "Müllerschön", "2015-03-31"), apptest.Kiel
	lodging.Extra = "c/o Jürgen Müllerschön"
	s.Register("Ben", "Ostrow", lodging)
	s.Do(commands.Invite{UserName: "jm", FullName: "Juergen Muellerschoen", Role: string(account.Viewer)})
	_, err := s.Commands.CloseHandover(t.Context(), commands.CloseHandover{Through: "2026-05-31", Baseline: true})
	apptest.Must(t, err)
	tab := s.tabOf(s.user(account.Admin))
	tab.Resize(320, 900)

	for _, path := range []string{pathOf(gone) + "/erase", "/retention/erase"} {
		tab.Open(path + "?lang=de")
		tab.Expect("Was bleibt", "Konto jm", "Die Abrechnung muss noch über 1 Person informiert werden")
		tab.Screenshot(path)
		equal(t, "the violations", "", strings.Join(tab.Violations(), "\n"))
		equal(t, "the overflow", 0, tab.Overflow())
	}
}
