package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

func TestImportPrintsWarningsAndGoesOn(t *testing.T) {
	t.Parallel()
	a, file := apptest.Open(t), writeFile(t, twoPeople)

	first := start(t, "import", file, "--database-url", a.URL).exits(exitOK)
	second := start(t, "import", file, "--database-url", a.URL).exits(exitOK)

	contains(t, first.out.String(), "Ignored columns: Salary\n", "Row 3, column Postcode: warning:", "01067", "Registered 2 people, 0 unchanged, 1 warning.")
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

func TestImportAnswersInJSONWhateverBecomesOfIt(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Import("Number;Name;Street;Postcode;City;Country\n1;Ada Okonte;Weg 1;53111;Bonn;DE\n", importer.Answers{})
	file := writeFile(t, "Number;Wer;Street;Postcode;City;Country\n1;Ada Okonte;Hafengasse 2;24103;Kiel;DE\n2;J\xf6rg Lind;;;;\n3;;Weg 3;53111;Bonn;DE\n")
	run := func(status int, flags string) string {
		t.Helper()
		p := start(t, append([]string{"import", file, "--json", "--database-url", a.URL}, strings.Fields(flags)...)...).exits(status)
		var s importer.Summary
		apptest.Must(t, json.Unmarshal([]byte(p.out.String()), &s))
		return fmt.Sprintf("%v %t %d:%s", s.Tally, s.Stored, s.Problems[0].Row, s.Problems[0].Severity)
	}
	const answers = "--encoding windows-1252 --map Wer=name --changes move --on 1.3.2026"
	events := a.Events()

	contains(t, run(exitFailure, ""), "{0 0 0 0 0 0} false 0:error")
	contains(t, run(exitFailure, answers), "{0 0 0 0 0 1} false 4:error")
	contains(t, run(exitOK, answers+" --skip-invalid --dry-run"), "{1 1 0 0 0 1} false 4:error")
	if a.Events() != events {
		t.Error("something was stored")
	}
	contains(t, run(exitOK, answers+" --skip-invalid"), "{1 1 0 0 0 1} true 4:error")
	contains(t, strings.Join(a.Strings(`SELECT data::text FROM events`), ""), "Jörg", "2026-03-01")
}

func TestADryRunUpgradesNoDatabase(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Exec(`DELETE FROM goose_db_version WHERE version_id > 1`)

	p := start(t, "import", writeFile(t, twoPeople), "--dry-run", "--database-url", a.URL).exits(exitFailure)

	contains(t, p.err.String(), "older Domicile")
}

func TestImportWarnsOfDoubtsUntilFlagsDecide(t *testing.T) {
	t.Parallel()
	a, file := apptest.Open(t), writeFile(t, "Name;Status;Badge\nAda Quill;Active;P0417\nBen Ostrow;Terminated;P0418\nVertrieb Nord;;\n")

	warned := start(t, "import", file, "--database-url", a.URL, "--dry-run").exits(exitOK)
	decided := start(t, "import", file, "--database-url", a.URL, "--lone-rows", "skip", "--left-on", "31.5.2026", "--map", "Badge=number").exits(exitOK)

	contains(t, warned.out.String(), "Column Badge: warning:", "--map", "--left-on DATE", "--lone-rows import or skip", "Registered 3 people")
	contains(t, decided.out.String(), "Row 4: warning: The row is left out", "Registered 2 people")
}
