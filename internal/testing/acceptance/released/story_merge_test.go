package released_test

import (
	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// merges leaves one that stands, and two that were mistakes. Of one, the second person is erased.
func (o *office) merges() {
	register := func(number, given string, address commands.Address, since string) commands.Receipt {
		return o.Send(commands.RegisterPerson{Options: o.admin, Number: number, GivenName: given, FamilyName: "Wendt", Address: address, Since: since})
	}
	merge := func(survivor, other commands.Receipt) commands.Receipt {
		return o.Send(commands.MergePeople{Target: o.on(survivor.Person), Other: other.Person.String(), OtherVersion: other.Version})
	}
	kept, double := register("1101", "Lea", apptest.Bonn, ""), register("1102", "Leah", apptest.Kiel, "2024-02-01")
	o.request(double.Person, o.Do(commands.Invite{Options: o.admin, UserName: "wendt", Role: "employee", Number: "1102"}).ID, "2024-08-01")
	merge(kept, double)

	mistake := func(other commands.Receipt) {
		merged := merge(kept, other)
		o.Send(commands.Undo{Target: o.on(kept.Person), Change: merged.Version})
	}
	brother := register("1103", "Leo", apptest.Graz, "2024-03-01")
	mistake(brother)
	o.Send(commands.ErasePerson{Target: o.on(brother.Person)})
	mistake(register("1104", "Lena", apptest.Ulm, "2024-04-01"))
}
