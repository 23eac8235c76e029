package web_test

import (
	"net/http"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// mailbox is the address in question. Rolf lives in Kiel and has the number 1, Sara in Ulm with the number 2.
const mailbox = "s.falk@example.org"

func TestWhatAnAddressOpensAtTheFirstSingleSignOn(t *testing.T) {
	const rolfs, saras, nobodys = "Hafenstraße 2", "Am Münster 3", "not tied to a record"
	var (
		rolfAsEmployee = commands.Invite{UserName: mailbox, Role: "employee", Number: "1"}
		rolfAsEditor   = commands.Invite{UserName: mailbox, Role: "editor", Number: "1"}
		untied         = func(fullName string) commands.Invite {
			return commands.Invite{UserName: mailbox, FullName: fullName, Role: "editor"}
		}
	)
	for name, c := range map[string]struct {
		rolf, sara          string // the addresses on their records
		invited             commands.Invite
		rolfLeft, disabled  bool
		saraInvited, untie  bool
		sees                string
		opensInvitedAccount bool
	}{
		"an employee's own address":                 {rolf: mailbox, invited: rolfAsEmployee, sees: rolfs, opensInvitedAccount: true},
		"a mistyped address that is given to Sara":  {sara: mailbox, invited: rolfAsEmployee, sees: saras},
		"the same, and Sara has an account":         {sara: mailbox, invited: rolfAsEmployee, saraInvited: true, sees: saras},
		"the same, and Rolf's account is untied":    {sara: mailbox, invited: rolfAsEmployee, untie: true, sees: saras},
		"a mistyped address that is on no record":   {invited: rolfAsEmployee, sees: nobodys},
		"a leaver's address goes to a new hire":     {rolf: mailbox, sara: mailbox, invited: rolfAsEmployee, rolfLeft: true, sees: saras},
		"the same, and his account is disabled":     {rolf: mailbox, sara: mailbox, invited: rolfAsEmployee, rolfLeft: true, disabled: true, sees: saras},
		"the same, before her record has it":        {rolf: mailbox, invited: rolfAsEmployee, rolfLeft: true, sees: nobodys},
		"a shared mailbox":                          {rolf: mailbox, sara: mailbox, invited: rolfAsEmployee, sees: nobodys},
		"an editor's own address":                   {rolf: mailbox, invited: rolfAsEditor, sees: rolfs, opensInvitedAccount: true},
		"an editor's name that is on no record":     {invited: rolfAsEditor, sees: rolfs, opensInvitedAccount: true},
		"an editor's name that is Sara's address":   {sara: mailbox, invited: rolfAsEditor, sees: saras},
		"an editor's name that is a shared mailbox": {rolf: mailbox, sara: mailbox, invited: rolfAsEditor, sees: nobodys},
		"the name of an editor who has left":        {invited: rolfAsEditor, rolfLeft: true, sees: nobodys},
		"an untied editor with Sara's name":         {sara: mailbox, invited: untied("Falk, Sara"), sees: saras, opensInvitedAccount: true},
		"an untied editor with Rolf's name":         {sara: mailbox, invited: untied("Rolf Falk"), sees: saras},
		"an untied editor with no full name":        {sara: mailbox, invited: untied(""), sees: saras, opensInvitedAccount: true},
		"the same, but disabled":                    {sara: mailbox, invited: untied(""), disabled: true, sees: saras},
		"the same, but Sara has an account":         {sara: mailbox, invited: untied(""), saraInvited: true, sees: saras},
	} {
		t.Run(name, func(t *testing.T) {
			s, provider := withProvider(t)
			rolf := s.Send(commands.RegisterPerson{Number: "1", GivenName: "Rolf", FamilyName: "Falk", Email: c.rolf, Address: apptest.Kiel})
			sara := s.Send(commands.RegisterPerson{Number: "2", GivenName: "Sara", FamilyName: "Falk", Email: c.sara, Address: apptest.Ulm})
			invited := commands.AccountTarget{Account: s.Do(c.invited).ID}
			if c.rolfLeft {
				s.Send(commands.EndEmployment{Target: apptest.After(rolf), On: "2020-01-31"})
			}
			if c.disabled {
				s.Do(commands.DisableAccount{AccountTarget: invited})
			}
			if c.untie {
				s.Do(commands.LinkPerson{AccountTarget: invited})
			}
			if c.saraInvited {
				s.employee(sara)
			}

			provider.QueueUser(&mockoidc.MockUser{Subject: "first", Email: mailbox, EmailVerified: true})
			user := s.stranger().open("/login/sso?next=/me").shows(c.sees)

			opened := s.Count(`SELECT count(*) FROM accounts WHERE account_id = $1 AND single_sign_on`, invited.Account) == 1
			equal(t, "whether the invited account was opened", c.opensInvitedAccount, opened)
			if !opened {
				user.get("/people").is(http.StatusForbidden)
			}
		})
	}
}

func TestEachUserOfASharedMailboxGetsAnAccountOfTheirOwn(t *testing.T) {
	s, provider := withProvider(t)
	s.Send(commands.RegisterPerson{GivenName: "Ben", FamilyName: "Quill", Email: "ada@example.org", Address: apptest.Ulm})

	for _, subject := range []string{"ada", "ben"} {
		provider.QueueUser(&mockoidc.MockUser{Subject: subject, Email: "ada@example.org", EmailVerified: true})
		s.stranger().open("/login/sso?next=/me").shows("not tied to a record")
	}

	equal(t, "the number of accounts", 2, s.Count(`SELECT count(*) FROM accounts`))
}
