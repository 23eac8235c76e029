package importer_test

import (
	"testing"

	"domicile/commands"
	"domicile/internal/exporter"
	"domicile/internal/importer"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

const postalHeader = "number,family_name,postal_street,postal_extra,postal_postal_code,postal_city,postal_country,postal_from,postal_until\n"

func (r register) postalAddresses() []string {
	r.t.Helper()
	return r.Strings(`
		SELECT concat_ws(' ', number, street, nullif(extra, ''), postal_code, city, country, since, '–', until)
		FROM postal_addresses p JOIN (SELECT DISTINCT person_id, number FROM employees) e USING (person_id) ORDER BY number, p.first_day`)
}

func TestPostalAddressesGoOutAndComeInAgain(t *testing.T) {
	source := open(t)
	source.imports(postalHeader+`1,Quill,Postfach 12,,01067,Dresden,DE,,
2,Marsh,Murgasse 4,c/o Leitner,8010,Graz,Austria,2026-01-01,2026-12-31
3,Ostrow,NULL,NULL,NULL,NULL,DE,NULL,NULL
`, plainly, outcome{Registered: 3})
	want := []string{"1 Postfach 12 01067 Dresden DE –", "2 Murgasse 4 c/o Leitner 8010 Graz AT 2026-01-01 – 2026-12-31"}
	equal(t, want, source.postalAddresses())

	for _, format := range []exporter.Format{exporter.CSV, exporter.XLSX} {
		file := source.exported(exporter.Options{Format: format})
		for _, answers := range []importer.Answers{plainly, asMoves, asCorrections} {
			source.run(file, importer.Options{Answers: answers}, outcome{Unchanged: 3})
		}
		empty := register{apptest.Open(t, apptest.On("2026-06-15")), t}
		empty.run(file, importer.Options{}, outcome{Registered: 3})
		equal(t, want, empty.postalAddresses())
	}
}

func TestAPostalAddressNeverStopsAnImport(t *testing.T) {
	r := open(t)
	r.imports(postalHeader+`1,Quill,Postfach 12,,53001,,DE,,
2,Marsh,Postfach 12,,53001,Bonn,DE,2026-02-01,2026-01-01
3,Ostrow,Postfach 12,,53001,Bonn,DE,soon,
4,Reed,Postfach 12,,53001,Bonn,DE,2026-03-01,9999-12-31
`, plainly, outcome{Registered: 4, Problems: []string{
		"2 postal_city city.missing", "2 postal_street import.postal_left_out",
		"3 postal_until postal.ends_before_start", "3 postal_street import.postal_left_out",
		"4 postal_from date.unreadable", "4 postal_street import.postal_left_out",
	}})
	r.imports(postalHeader+"4,Reed,Postfach 9,,53001,Bonn,DE,2026-01-01,2026-04-01\n", plainly,
		outcome{Unchanged: 1, Problems: []string{"2 postal_until postal.overlaps", "2 postal_street import.postal_left_out"}})
	r.imports(postalHeader+"4,Reed,Postfach 9,,53001,Bonn,DE,,\n", plainly,
		outcome{Unchanged: 1, Problems: []string{"2 postal_street import.postal_undecided 4"}})
	equal(t, []string{"4 Postfach 12 53001 Bonn DE 2026-03-01 –"}, r.postalAddresses())
}

func TestAnImportEndsCorrectsAndReplacesAPostalAddress(t *testing.T) {
	r := open(t)
	row := func(street, days string) string {
		return postalHeader + "1,Quill," + street + ",,53001,Bonn,DE," + days + "\n"
	}
	r.Send(commands.RegisterPerson{Number: "1", FamilyName: "Quill"})
	r.imports(row("Postfach 12", "2026-01-01,"), plainly, outcome{Updated: 1})
	r.imports(row("Postfach 21", ","), asCorrections, outcome{Updated: 1})
	r.imports(row("Postfach 12", "2026-01-01,"), asCorrections, outcome{Unchanged: 1, Problems: []string{"2 import.outdated 1"}})
	r.imports(row("Postfach 21", ",2026-02-28"), plainly, outcome{Updated: 1})
	r.imports(row("Postfach 21", ",2026-03-31"), plainly, outcome{Unchanged: 1, Problems: []string{"2 import.differs 1"}})
	r.imports(row("Postfach 21", "2026-05-01,"), plainly, outcome{Updated: 1})
	before := r.postalAddresses()
	equal(t, []string{"1 Postfach 21 53001 Bonn DE 2026-01-01 – 2026-02-28", "1 Postfach 21 53001 Bonn DE 2026-05-01 –"}, before)

	replaced := r.Import(row("Postfach 30", "2026-09-01,"), plainly)
	equal(t, []string{before[0], before[1] + " 2026-08-31", "1 Postfach 30 53001 Bonn DE 2026-09-01 –"}, r.postalAddresses())
	r.Repair(repair.Undo{Batch: replaced.Batch})
	equal(t, before, r.postalAddresses())
}
