package web_test

import (
	"fmt"
	"net/http"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func (p *page) notices() (texts []string) {
	for _, notice := range p.all("id=saved") {
		texts = append(texts, textOf(notice))
	}
	return texts
}

func TestWithdrawingOneOfTwoRequestsSaysThatItIsWithdrawn(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ada := s.clientOf(s.employee(s.Send(adaQuill)))
	asked := ada.open("/me/request-move").submit(inKiel("on", "1 Jul 2026")...)
	ada.open("/me/request-correction").submit("street", "Lindenweg 11").shows("Your request is with the personnel office.")

	withdrawn := ada.open(linkTo(asked, "withdraw")).submit()

	equal(t, "the notice", []string{"Your request is withdrawn."}, withdrawn.notices())
	equal(t, "the notice on going back", nil, ada.open(asked.path).notices())
}

func TestSavedIsSaidOnlyToWhoSavedAndOnlyWhereItBelongs(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	ada, ben := s.Send(adaQuill), s.Register("Ben", "Ostrow", apptest.Ulm)
	noor := s.Do(commands.Invite{UserName: "noor", Role: string(account.Admin), Number: "7"})
	s.Do(commands.ChoosePassword{Link: noor.Tokens[0].Secret, NewPassword: commands.NewPassword{Password: password, Again: password}})
	admin := s.stranger().open("/login").submit("name", "noor", "password", password).client
	s.Do(commands.CreateToken{Program: "Payroll", Role: string(account.Viewer)})
	s.Register("Cleo", "Marsh", apptest.Bonn)
	request := s.askToMove(s.clientOf(s.employee(ben)))

	closeThrough := func(day string) *page { return admin.open("/handovers/preview?through=" + day).submit() }
	saves := []*page{
		admin.open(pathOf(ada)+"/change-email").submit("email", "quill@example.org"),
		admin.open("/me/request-move").submit(inKiel("on", "1 Aug 2026")...),
		admin.open(request+"/decline").submit("reason", "Too early"),
		admin.open("/accounts/" + s.user(account.Viewer).String() + "/disable").submit(),
		admin.open(linkTo(admin.open("/tokens"), "revoke")).submit(),
		admin.open("/retention/period").submit("years", "10"),
		closeThrough("2026-06-30"),
		closeThrough("2026-07-31"),
	}

	colleague, events := s.clientOf(s.user(account.Admin)), s.Events()
	for _, saved := range saves {
		equal(t, "the notices on "+saved.path, 1, len(admin.open(saved.path).notices()))
		equal(t, "a colleague's notices on "+saved.path, nil, colleague.open(saved.path).notices())
		for position := -1; position <= events+1; position++ {
			if other := fmt.Sprintf("%s?saved=%d", s.parse(saved.path).Path, position); other != saved.path {
				equal(t, "the notices on "+other, nil, admin.open(other).notices())
			}
		}
	}
	signIn := s.Count(`SELECT max(position) FROM events WHERE type = 'SignedIn'`)
	equal(t, "the notices for a sign-in", nil, admin.open(fmt.Sprint("/account?saved=", signIn)).notices())
}

func TestTheFormForANewPersonNamesWhomItsUserHasJustRegistered(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	c := s.client()
	c.open("/people/new").submit("family_name", "Quill").is(http.StatusOK)

	c.open("/people/new").shows("A moment ago you registered Quill.").submit().shows("Not saved").hides("A moment ago")
	s.clientOf(s.user(account.Admin)).open("/people/new").hides("Quill")
}
