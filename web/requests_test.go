package web_test

import (
	"net/http"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

var adaQuill = commands.RegisterPerson{Number: "7", GivenName: "Ada", FamilyName: "Quill", Email: "ada@example.org", Address: apptest.Bonn}

// askToMove returns the path of the request.
func (s *site) askToMove(c *client) string {
	s.t.Helper()
	c.open("/me/request-move").submit(inKiel("on", "1 Jul 2026")...).is(http.StatusOK)
	return "/requests/" + s.Strings(`SELECT stream_id::text FROM events ORDER BY position DESC LIMIT 1`)[0]
}

func TestARequestCanBeWithdrawnOrDeclinedAndThenNotApproved(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	employee, editor := s.clientOf(s.employee(s.Send(adaQuill))), s.client()

	request := s.askToMove(employee)
	approval := editor.open(request + "/approve")
	employee.open("/me"+request+"/withdraw").submit().shows("Withdrawn", "I am moving")
	approval.submit().shows("This request has been withdrawn.")

	decline := editor.open(s.askToMove(employee) + "/decline")
	decline.submit().is(http.StatusUnprocessableEntity).shows("Give a reason")
	decline.submit("reason", "Please send the certificate").is(http.StatusOK)
	employee.open("/me").shows("Declined", "Answer: Please send the certificate")
	s.recorded("PersonRegistered")
}

func TestAnOvertakenRequestSaysSo(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ada := s.Send(adaQuill)
	request, editor := s.askToMove(s.clientOf(s.employee(ada))), s.client()
	const overtaken = "The addresses on record have changed since this was requested."
	approval := editor.open(request + "/approve").hides(overtaken)

	s.Move(ada, apptest.Ulm, "2026-06-01")

	editor.open("/requests").shows(overtaken)
	approval.submit().is(http.StatusConflict).shows(overtaken)
	s.recorded("PersonRegistered", "PersonMoved")
}

func TestAnEditorCannotApproveTheirOwnRequest(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Send(adaQuill)
	ada := s.clientOf(s.Do(commands.Invite{UserName: "ada", Role: string(account.Editor), Number: "7"}).ID)
	approve := s.askToMove(ada) + "/approve"

	ada.open(approve).shows("Nobody decides their own request.")
	ada.send(http.MethodPost, approve, s.client().open(approve).fields("opened_by", "").Encode()).shows("Nobody decides their own request.")

	s.recorded("PersonRegistered")
}
