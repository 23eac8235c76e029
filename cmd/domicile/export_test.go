package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/custom"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

func TestExportWritesEachListToStandardOutput(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Move(a.Register("Łucja", "Żurawik", apptest.Bonn), apptest.Kiel, "2025-03-01")
	a.Send(commands.EndEmployment{Target: apptest.After(a.Register("Dan", "Ash", apptest.Ulm)), On: "2025-01-31"})

	for _, c := range []struct {
		args, want string
		rows       int
	}{
		{"people", ",Łucja,Żurawik,", 1},
		{"people --status all --separator ;", ";2025-01-31;", 2},
		{"addresses --on 2025-02-01 --country de --format csv", ",Bonn,", 1},
		{"moves --from 2025-01-01", "2025-03,1,0,", 1}, // with no worker running
		{"headcount", "DE,Kiel,1,", 1},
		{"relocations --scope between", "DE,Bonn,DE,Kiel,1,", 1},
		{"data-quality --kind email", "message,", 0},
		{"addresses --known-at 2020-01-01T00:00:00Z", "until,", 0},
		{"changes --kind move --account 00000000-0000-0000-0000-000000000000", ",city,Bonn,Kiel,2025-03-01,", 3},
		{"requests", "status,", 0},
		{"accounts --role admin", "role,", 0},
		{"tokens", "used_at,", 0},
		{"exports", ",,tokens,csv,false,0,", 12},
	} {
		p := start(t, append([]string{"export", "--database-url", a.URL}, strings.Fields(c.args)...)...).exits(exitOK)

		contains(t, p.out.String(), "\ufeff", c.want)
		contains(t, p.err.String(), "with changes up to")
		if got := strings.Count(p.out.String(), "\n") - 1; got != c.rows {
			t.Errorf("%s has %d rows, want %d", c.args, got, c.rows)
		}
	}
}

func TestExportFiltersByAnyFactAndByTheOfficesOwnFields(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Do(commands.DefineField{Label: "Line manager", Kind: custom.Text})
	a.Do(commands.DefineField{Label: "Permit", Kind: custom.Date})
	a.Import("family_name;cost_centre;left_on;Line manager;Permit\nQuill;4100;;Ash, Kim;2027-01-31\nOstrow;4200;2025-01-31;;\nMarsh;;;Ash, Kim;\n", importer.Answers{})
	export := func(args ...string) *process {
		return start(t, append([]string{"export", "people", "--database-url", a.URL}, args...)...)
	}

	for want, args := range map[string][]string{
		",4100,":   {"--cost-centre", "4100"},
		",Ostrow,": {"--left-from", "2025-01-01"},
		",Quill,":  {"--custom", "line_manager=ash, kim", "--custom", "permit.from=2027-01-01"},
	} {
		file := export(args...).exits(exitOK).out.String()
		if contains(t, file, want); strings.Count(file, "\n") != 2 {
			t.Errorf("%s should give one row:\n%s", args, file)
		}
	}
	contains(t, export("--custom", "boss=Ash").exits(exitUsage).err.String(), "--custom boss: There is no filter")
	contains(t, export("--custom", "permit.from=soon").exits(exitUsage).err.String(), "--custom permit.from:")
	export("--site=").exits(exitUsage)
}

func TestExportReplacesAFileOnlyWithAWholeOneThatOthersCannotRead(t *testing.T) {
	t.Parallel()
	a, dir := apptest.Open(t), t.TempDir()
	path := filepath.Join(dir, "people.xlsx")
	apptest.Must(t, os.WriteFile(path, []byte("older"), 0o644))
	holds := func(start string) {
		t.Helper()
		data, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(dir); len(files) != 1 || !strings.HasPrefix(string(data), start) {
			t.Errorf("the folder has %v, and the file starts with %.10q", files, data)
		}
	}

	a.Exec(`ALTER TABLE exports ADD CONSTRAINT broken CHECK (false)`)
	start(t, "export", "people", "--output", path, "--database-url", a.URL).exits(exitFailure)
	holds("older")

	a.Exec(`ALTER TABLE exports DROP CONSTRAINT broken`)
	p := start(t, "export", "people", "--output", path, "--database-url", a.URL).exits(exitOK)
	holds("PK")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 || p.out.String() != "" {
		t.Errorf("got %v, error %v, and the output %q", info, err, &p.out)
	}
}

func TestExportRefusesWrongFlagsAndNotesNothing(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	for args, status := range map[string]int{
		"people --format pdf": exitUsage, "people --separator ab": exitUsage, "people --on 2026-02-31": exitUsage, "planets": exitUsage,
		"moves --from 2026-02-01 --until 2026-01-01": exitUsage, "people --output missing/people.csv": exitFailure, "people --output .": exitFailure,
		"changes --person 00000000-0000-0000-0000-000000000000": exitUsage,
		"changes --person=": exitUsage, "changes --from=": exitUsage, "people --on=": exitUsage, "people --country Narnia": exitUsage, "": exitUsage,
	} {
		start(t, append([]string{"export", "--database-url", a.URL}, strings.Fields(args)...)...).exits(status)
	}
	if a.Events() != 0 {
		t.Errorf("%d exports were noted", a.Events())
	}
}
