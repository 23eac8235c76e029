package web_test

import (
	"testing"

	"domicile/commands"
	"domicile/domain/account"
)

func TestTheListOfTokensShowsTheRoleInEffect(t *testing.T) {
	s := serve(t)
	made := s.Do(commands.CreateToken{Program: "payroll", Role: "editor"})
	bearer := "Bearer " + s.Do(commands.CreateToken{Program: "audit", Role: "admin"}).Tokens[0].Secret
	admin := s.clientOf(s.user(account.Admin))

	s.Do(commands.ChangeRole{AccountTarget: commands.AccountTarget{Account: made.ID}, Role: "viewer"})

	admin.open("/tokens").shows("payroll Viewer")
	admin.open("/tokens/" + made.Tokens[0].ID.String() + "/revoke").shows("payroll · Viewer")
	admin.get("/api/v1/tokens", "Authorization", bearer).shows(`"role":"viewer"`).hides("editor")
	admin.get("/api/v1/tokens/export", "Authorization", bearer).shows("viewer").hides("editor")
}
