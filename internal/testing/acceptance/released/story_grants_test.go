package released_test

import (
	"domicile/commands"
	"domicile/internal/repair"
)

func (o *office) grants() {
	o.Send(commands.RegisterPerson{Options: o.admin, Number: "1075", GivenName: "Tove", FamilyName: "Lind", Department: "Archive"})
	directory := o.Do(commands.CreateToken{
		Options: o.admin, Program: "directory", Role: "viewer", Expires: "2024-12-31",
		Grant: commands.Grant{Scope: &map[string][]string{"department": {"Archive"}}, Deny: &[]string{"addresses", "export"}},
	})
	o.Repair(repair.Relabel{Fact: "department", From: "Archive", To: "Records"})
	o.Do(commands.ChangeAccess{
		AccountTarget: commands.AccountTarget{Options: o.admin, Account: directory.ID},
		Grant:         commands.Grant{Allow: &[]string{"addresses", "protected"}},
	})
}
