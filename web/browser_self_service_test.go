package web_test

import (
	"strings"
	"testing"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/browser"
)

func choosePassword(tab *browser.Tab, button string) {
	tab.Fill("New password", password)
	tab.Fill("New password again", password)
	tab.Submit(button)
}

// accept passes on the invitation that the admin has filled in, and returns the browser of who was invited.
func (s *site) accept(admin *browser.Tab) *browser.Tab {
	name := admin.Value("User name")
	admin.Submit("Create the invitation")
	admin.ExpectIn("#summary h2", name)
	tab := browser.New(s.t, s.origin)
	tab.Open(strings.TrimPrefix(admin.Texts(".secret")[0], s.origin))
	choosePassword(tab, "Save and sign in")
	return tab
}

func TestBrowserFromFirstStartToAnApprovedMove(t *testing.T) {
	s := serve(t)
	s.StartWorker()
	link, err := s.Vault.NewSetupLink(t.Context())
	apptest.Must(t, err)

	admin := browser.New(t, s.origin)
	admin.Open("/")
	admin.Expect("This register has no admin yet.")
	admin.Open(link.Link(""))
	admin.Fill("Full name", "Noor Haddad")
	admin.Fill("User name", "noor")
	choosePassword(admin, "Create the account")
	admin.Follow("Admin")
	admin.Follow("Invite someone")
	admin.Fill("User name", "robin")
	admin.Fill("Full name", "Robin Vogt")
	admin.Tick("Editor")
	editor := s.accept(admin)

	admin.Open(pathOf(s.Send(adaQuill)))
	admin.Press("More")
	admin.Follow("Invite to self-service")
	employee := s.accept(admin)
	employee.Resize(320, 700)
	employee.Expect("My address", "Lindenweg 1")
	employee.Follow("I am moving")
	typeMoveToKiel(employee)
	employee.Submit("Send the request")
	showsNow(t, employee, "main", "Your request is with the personnel office.", "Withdraw this request")
	s.recorded("PersonRegistered")

	editor.Open("/people")
	editor.ExpectIn("header", "Requests 1")
	editor.Follow("Requests 1 open")
	showsNow(t, editor, "main", "Ada Quill", "Lindenweg 1", "Hafenstraße 2")
	editor.Follow("Review and approve")
	showsNow(t, editor, ".subject", "Ada Quill · 7", "Decline instead")
	editor.Fill("Street and house number", "Hafenstraße 2a")
	editor.DoubleClick("Approve")
	editor.AwaitAnswer()
	s.recorded("PersonRegistered", "PersonMoved")

	editor.Open("/reports/moves")
	equal(t, "the report's figures", []string{"1 move", "0 corrections"}, editor.Texts(".figures strong"))
	editor.Follow("Employees")
	editor.Follow("Quill, Ada")
	editor.Expect("requested by Ada Quill, approved by Robin Vogt")
	employee.Open("/me")
	employee.Expect("by Robin Vogt", "Approved with these amendments:", "Hafenstraße 2a")
}
