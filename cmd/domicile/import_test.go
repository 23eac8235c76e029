package main

import (
	"strings"
	"testing"

	"domicile/internal/apptest"
)

func TestImportPrintsWarningsAndGoesOn(t *testing.T) {
	t.Parallel()
	a, file := apptest.Open(t), writeFile(t, twoPeople)

	first := start(t, "import", file, "--database-url", a.URL).exits(exitOK)
	second := start(t, "import", file, "--database-url", a.URL).exits(exitOK)

	contains(t, first.out.String(), "Ignored columns: Phone\n", "Row 3, column Postcode: warning:", "01067", "Registered 2 people, 0 unchanged, 1 warning.")
	contains(t, second.out.String(), "Registered 0 people, 2 unchanged")
}

func TestImportNamesEachErrorUntilFlagsAnswerIt(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Register("Ada", "Okonte", apptest.Kiel)
	file := writeFile(t, "Name;Street;Postcode;City;Hired\nAda Okonte;Weg 1;53111;Bonn;\nBea Lind;;;;03/04/2020\n")

	refused := start(t, "import", file, "--database-url", a.URL).exits(exitFailure)
	start(t, "import", file, "--database-url", a.URL, "--country", "de", "--date-order", "mdy", "--confirm-new").exits(exitOK)

	contains(t, refused.err.String(), "Row 2, column country: error:", "--country", "--confirm-new",
		"Row 3, column Hired: error:", "--date-order", "nothing was imported, because 2 rows have errors")
	contains(t, strings.Join(a.Strings(`SELECT data::text FROM events`), ""), "Bonn", "2020-03-04")
}

func TestImportPrintsNoControlCharacters(t *testing.T) {
	t.Parallel()
	file := writeFile(t, "Name,\x1b[2JNote,Hired,Number\nAda,,,\x1b[31m\u009b\u202e\nBea,,\"so\non\",\x1b[31m\u009b\u202e\n")

	p := start(t, "import", file, "--database-url", apptest.Open(t).URL).exits(exitFailure)

	printed := p.out.String() + p.err.String()
	contains(t, printed, "[2JNote", "[31m", "so on")
	if strings.ContainsAny(printed, "\x1b\u009b\u202e") {
		t.Errorf("printed %q", printed)
	}
}

func TestAnUnreadableFileIsRefusedBeforeAnyDatabaseIsMade(t *testing.T) {
	t.Parallel()

	p := start(t, "import", writeFile(t, "Name\nJ\xf6rg\n")).exits(exitFailure)

	contains(t, p.err.String(), "encoding", "CSV UTF-8")
	if lines := strings.Count(p.err.String(), "\n"); lines != 1 {
		t.Errorf("printed %d lines:\n%s", lines, &p.err)
	}
}
