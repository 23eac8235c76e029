package importer_test

import (
	"testing"

	"domicile/commands"
	"domicile/internal/importer"
	"domicile/internal/repair"
)

const assigned = "Number;Name;Department;Payroll group\n"

func TestAFileTakesTheSpellingsOfTheRegisterAndOfItsFirstRows(t *testing.T) {
	r := open(t)
	r.Send(commands.RegisterPerson{Number: "1", GivenName: "Ada", FamilyName: "Quill", Department: "Sales", PayrollGroup: "Monthly"})
	file := assigned + "1;Ada Quill;SALES;Monthly\n2;Ben Ostrow;SALES;Monthy\n3;Cleo Marsh;R&D;Monthy\n4;Dan Ash;r & d;Monthly\n"

	r.imports(file, importer.Answers{}, outcome{Registered: 3, Unchanged: 1, Problems: []string{
		"2 Department value.respelled Sales", "3 Payroll group value.near Monthly", "4 Department value.new", "5 Department value.respelled R&D",
	}})
	equal(t, []string{"Sales", "Sales", "R&D", "R&D"}, r.Strings(`SELECT department FROM employees ORDER BY number`))

	r.Repair(repair.Relabel{Fact: "payroll_group", From: "Monthy", To: "Monthly"})
	r.imports(assigned+"2;Ben Ostrow;Sales;Monthy\n5;Eva Stein;Sales;Monthy\n", importer.Answers{}, outcome{Registered: 1, Unchanged: 1, Problems: []string{
		"2 Payroll group value.renamed Monthly",
	}})
	equal(t, []string{"Monthly"}, r.Strings(`SELECT DISTINCT payroll_group FROM employees`))
}

func TestAFileThatChangesOnlyTheCaseOfAValueIsNotRefused(t *testing.T) {
	r := open(t)
	r.imports(assigned+"1;Ada Quill;Sales;Monthly\n2;Ben Ostrow;Sales;Monthly\n", importer.Answers{}, outcome{Registered: 2})
	for _, change := range []importer.Change{importer.Correction, importer.Move} {
		r.imports(assigned+"1;Ada Quill;SALES;monthly\n", importer.Answers{Changes: change}, outcome{Unchanged: 1, Problems: []string{
			"2 Department value.respelled Sales", "2 Payroll group value.respelled Monthly",
		}})
	}
}

func TestTheFileThatBeginsAListIsWarnedOnlyOfLikelySlips(t *testing.T) {
	open(t).imports(assigned+"1;Ada Quill;Sales;G100\n2;Ben Ostrow;Legal;G101\n3;Cleo Marsh;Slaes;G100\n", importer.Answers{},
		outcome{Registered: 3, Problems: []string{"4 Department value.near Sales"}})
}
