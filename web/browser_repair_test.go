package web_test

import (
	"testing"

	"domicile/commands"
	"domicile/internal/importer"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

func TestBrowserUndoesAnImport(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Import(numbered(may), importer.Answers{})
	mistake := s.Import(numbered(june), importer.Answers{Changes: importer.Move, On: s.Today()})
	s.Send(commands.ChangeEmail{Target: commands.Target{Person: s.personNumbered("1"), Version: 2}, Email: "ada@example.org"})
	tab := s.tab()

	tab.Open("/imports/" + mistake.Batch.String())
	tab.Follow("Undo this import")
	tab.ExpectIn("tbody", "Quill, Ada", "Changed again on 15 Jun 2026", "Ostrow, Ben", "Am Münster 3", "Am Münstr 3")
	tab.Expect("1 to change · 1 left alone")
	tab.Fill("Reason", "These were typing mistakes")
	tab.Submit("Undo for 1 person")
	tab.Expect("The repair is finished", "Undone for 1 person · 1 left alone", "Ada Quill", "These were typing mistakes")

	s.recorded("PersonRegistered", "PersonRegistered", "PersonRegistered", "PersonMoved", "PersonMoved", "EmailChanged", "MoveRetracted")
	tab.Follow("Repairs")
	tab.ExpectIn("tbody", "Undo", "Undone for 1 person")
	tab.Follow("Imports")
	tab.ExpectIn("tbody", "Partly undone")
	tab.Open("/imports/" + mistake.Batch.String())
	tab.Expect("This has been undone for 1 of 2 people")
}

// repairs stops at each step of each kind of repair.
func (s tour) repairs() {
	tab, text := s.tab, s.text
	s.visit("no repairs", "/repairs")
	const header = "Number;Name;Street;Postcode;City;Country\n"
	imported := s.Import(header+"71;Eva Stein;Elbstr. 5;1067;Dresden;DE\n72;Flo Neu;Elbstraße 12a;1069;Dresden;DE\n73;Gus Vale;Elbstrasse 9;01067;Dresden;DE\n", importer.Answers{})
	s.CatchUp()

	s.visit("findings to select", "/reports/data-quality?kind=postal_code")
	tab.Tick(text("repair.select") + ": Eva Stein, " + text("fault.postal_code"))
	tab.Submit(text("repair.correction.selected.postal_code"))
	s.stop("joint correction")
	tab.Submit(text("repair.preview"))
	tab.ExpectIn("tbody", "1067 Dresden", "01067 Dresden")

	s.visit("renaming with errors", "/repairs/rename?preview=true&country=DE&new_street=Uferweg")
	tab.Fill(text("address.city"), "Dresden")
	tab.Fill(text("repair.rename.street"), "Elbstraße")
	tab.Fill(text("label.from"), "1.7.2026")
	tab.Submit(text("repair.preview"))
	tab.Tick(text("repair.leave_out") + ": Gus Vale")
	tab.Expect(text("repair.left_out_count", "Count", "1"))
	s.stop("preview of a renaming")

	s.Send(commands.ChangeEmail{Target: commands.Target{Person: s.personNumbered("72"), Version: 1}, Email: "flo@example.org"})
	s.visit("preview of an undo", "/repairs/undo/"+imported.Batch.String())
	s.visit("repair", "/repairs/"+s.Repair(repair.Undo{Batch: imported.Batch}).Batch.String())
	s.visit("undone import", "/imports/"+imported.Batch.String())
	s.visit("repairs", "/repairs")
}
