package released_test

import (
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func (o *office) firstAdmin() {
	o.want.Name, o.want.Password = "ida", "invented lantern gravel tuesday"
	invited := o.Do(commands.Invite{UserName: o.want.Name, FullName: "Ida Brandt", Role: "admin"})
	o.Do(commands.ChoosePassword{Link: invited.Tokens[0].Secret, NewPassword: commands.NewPassword{Password: o.want.Password, Again: o.want.Password}})
	o.admin = commands.Options{Actor: invited.ID, AcceptWarnings: true}
	o.want.Token = o.Do(commands.CreateToken{Options: o.admin, Program: "fixture", Role: "admin"}).Tokens[0].Secret
}

func (o *office) accounts() {
	o.Do(commands.RevokeToken{Options: o.admin, Token: o.Do(commands.CreateToken{Options: o.admin, Program: "payroll", Role: "viewer"}).Tokens[0].ID})

	clerk := commands.AccountTarget{Options: o.admin, Account: o.Do(commands.Invite{Options: o.admin, UserName: "jm", Role: "viewer"}).ID}
	o.Do(commands.RenameAccount{AccountTarget: clerk, UserName: "moss@example.org", FullName: "Jürgen Moß"})
	o.Do(commands.ChangeRole{AccountTarget: clerk, Role: "editor"})
	o.Send(commands.RegisterPerson{Options: o.admin, Number: "1090", GivenName: "Jana", FamilyName: "Mohr"})
	o.Do(commands.LinkPerson{AccountTarget: clerk, Number: "1090"})
	for range 2 {
		if _, err := o.Commands.Do(o.t.Context(), commands.SignIn{UserName: "moss@example.org", Password: "a guess"}); err == nil {
			o.t.Fatal("a guess signs in")
		}
		o.Exec(`UPDATE throttles SET failures = 100, next_try = now()`) // spares the minutes of pauses before a lock-out
	}
	// This passes the account on, and so forgets the lock, whose end would depend on the day of reading.
	o.Do(commands.LinkPerson{AccountTarget: clerk, Number: "1002"})
	o.Do(commands.DisableAccount{AccountTarget: clerk})
	o.Do(commands.EnableAccount{AccountTarget: clerk})
	vouched := commands.SingleSignOn{Email: "moss@example.org"}
	vouched.Identity.Issuer, vouched.Identity.Subject = "https://id.example.org", "u-17"
	o.Do(vouched)
}

func (o *office) request(person, account uuid.UUID, on string) commands.RequestTarget {
	own := o.on(person)
	own.Actor, own.Reason = account, "Found a flat"
	return commands.RequestTarget{Options: o.admin, Request: o.Do(commands.RequestMove{Target: own, Address: apptest.Ulm, On: on}).ID}
}

func (o *office) requests(person uuid.UUID) {
	account := o.Do(commands.Invite{Options: o.admin, UserName: "ada", Role: "employee", Number: "A-1001"}).ID

	withdrawn := o.request(person, account, "2024-04-20")
	withdrawn.Actor = account
	o.Do(commands.WithdrawRequest{RequestTarget: withdrawn})

	declined := o.request(person, account, "2024-04-25")
	declined.Reason = "The lease names another day"
	o.Do(commands.DeclineRequest{RequestTarget: declined})

	o.Do(commands.ApproveRequest{RequestTarget: o.request(person, account, "2024-05-02"), Version: o.on(person).Version, On: new("2024-05-01")})
	done := o.request(person, account, "2024-10-01")
	o.Send(commands.MovePerson{Target: o.on(person), Address: apptest.Ulm, On: "2024-10-15"})
	o.Do(commands.CloseRequestAsDone{RequestTarget: done})
	o.Send(commands.Undo{Target: o.on(person), Change: o.Person(person).Version()})
	own := o.on(person)
	own.Actor = account
	phone := o.Do(commands.RequestContact{Target: own, Contact: commands.Contact{Phone: new("0731 4711")}})
	o.Do(commands.ApproveRequest{RequestTarget: commands.RequestTarget{Options: o.admin, Request: phone.ID}, Version: own.Version})
	o.request(person, account, "2024-12-01")
}
