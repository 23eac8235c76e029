package main

import (
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func TestTheOfficesDateOrderHoldsOnTheCommandLine(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Send(commands.RegisterPerson{Number: "7", FamilyName: "Quill", Address: apptest.Bonn})
	run := func(args ...string) *process { return start(t, append(args, "--database-url", a.URL)...) }
	file := writeFile(t, "Number,Name,Hired on,Street,Postcode,City,Country\n7,Quill,03/04/2020,Kai 2,24103,Kiel,DE\n")
	move := []string{"import", file, "--changes", "move", "--on", "01/02/2025"}
	contains(t, run(move...).exits(exitFailure).err.String(), "either way")
	contains(t, run("export", "addresses", "--on", "01/02/2025").exits(exitUsage).err.String(), "YYYY-MM-DD")
	run("serve", anyPort, "--date-order", "ymd").exits(exitUsage)

	run("DOMICILE_DATE_ORDER=dmy", "serve", anyPort).url()

	contains(t, run(move...).exits(exitOK).out.String(), "03/04/2020 is read as 3 Apr 2020")
	contains(t, run("export", "addresses", "--on", "01/02/2025").exits(exitOK).out.String(), "Kiel", "2025-02-01")
	contains(t, run("export", "addresses", "--on", "02/01/2025").exits(exitOK).out.String(), "Bonn")
	contains(t, run("export", "addresses", "--on", "01/25/2025").exits(exitUsage).err.String(), "the day comes first")

	run("serve", anyPort, "--date-order", "none").url()
	run("export", "addresses", "--on", "01/02/2025").exits(exitUsage)
}
