package released_test

import (
	"domicile/commands"
	"domicile/internal/repair"
)

func (o *office) pickLists() {
	o.Send(commands.RegisterPerson{Options: o.admin, Number: "1070", GivenName: "Pia", FamilyName: "Korn", PayrollGroup: "Seasonal"})
	renamed := o.Repair(repair.Relabel{Fact: "payroll_group", From: "Seasonal", To: "Summer staff"})
	o.Repair(repair.Undo{Batch: renamed.Batch})
}
