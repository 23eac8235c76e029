package commands_test

import (
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
)

func vouched(subject, email string, person uuid.UUID) commands.SingleSignOn {
	return commands.SingleSignOn{Identity: account.Identity{Issuer: "https://id.example.org", Subject: subject}, Email: email, Person: person}
}

func TestSingleSignOnTiesANewcomerToTheirPersonOnce(t *testing.T) {
	a := open(t)
	person := a.Send(numbered("7")).Person

	first := userOf(t, a, a.Do(vouched("1", "ada@example.org", person)), auth.Session)
	if first.Role != account.Employee || first.Person != person {
		t.Errorf("the newcomer is %+v", first)
	}

	a.Do(commands.LinkPerson{AccountTarget: the(first.Account)})
	again := userOf(t, a, a.Do(vouched("1", "renamed@example.org", person)), auth.Session)
	if again.Account != first.Account || again.Person != uuid.Nil {
		t.Errorf("after an admin has untied them they are %+v", again)
	}
}

func TestAnInheritedAddressDoesNotInheritTheAccount(t *testing.T) {
	a := open(t)
	boss := invite(t, a, "boss@example.org", account.Admin).ID
	first, heir := a.Do(vouched("1", "Boss@example.org", uuid.Nil)), vouched("2", "boss@example.org", uuid.Nil)
	if first.ID != boss {
		t.Error("the invited address got another account")
	}
	wantActionRefused(t, a, heir, "account.other_identity")

	a.Do(commands.UnlinkIdentity{AccountTarget: the(boss)})
	wantWorks(t, a, first, auth.Session, false)
	if a.Do(heir).ID != boss {
		t.Error("the account was not handed on")
	}

	a.Do(commands.DisableAccount{AccountTarget: the(boss)})
	wantActionRefused(t, a, heir, "account.disabled")
}

func TestAPersonsAddressLeadsToNoMoreThanAnEmployeesAccount(t *testing.T) {
	a := open(t)
	boss, worker := a.Send(numbered("1")).Person, a.Send(numbered("2")).Person
	a.Do(commands.Invite{UserName: "boss", Role: "admin", Number: "1"})
	employee := a.Do(commands.Invite{UserName: "worker", Role: "employee", Number: "2"})

	if user := userOf(t, a, a.Do(vouched("1", "one@example.org", boss)), auth.Session); user.Role != account.Employee || user.Person != uuid.Nil {
		t.Errorf("an admin's address led to %+v", user)
	}
	if a.Do(vouched("2", "two@example.org", worker)).ID != employee.ID {
		t.Error("an employee got a second account")
	}
}

func TestSingleSignOnNeedsASubject(t *testing.T) {
	a := open(t)

	wantActionRefused(t, a, vouched("", "ada@example.org", uuid.Nil), "sign_in.wrong")
}

func TestTheFirstSingleSignOnEndsTheInvitation(t *testing.T) {
	a := open(t)
	invitation, ada := invite(t, a, "ada@example.org", account.Admin), vouched("1", "ada@example.org", uuid.Nil)

	a.Do(ada)
	wantActionFails(t, a, choose(t, invitation, password), auth.ErrUnknownToken)

	// A link that an admin makes afterwards is meant to add a password.
	link := a.Do(commands.ResetPassword{AccountTarget: the(invitation.ID)})
	a.Do(ada)
	a.Do(choose(t, link, password))
}
