package importer_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/custom"
	"domicile/internal/exporter"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

// masterFile has a column on each line: its heading, its name in an export, and the cells of two invented people.
// A cell that the export writes differently has that after an arrow.
const masterFile = `Personalnummer|number|00418|00419
Anrede|salutation|Frau|Herr
Titel|title|Prof. Dr.|
Vorname|given_name|Oda|Jürgen
Nachname|family_name|Lenz|Moß
Geburtsdatum|born_on|03.02.1985→1985-02-03|29.02.68→1968-02-29
E-Mail|email|lenz@example.org|moss@example.org
E-Mail privat|private_email|oda@example.net|
Telefon|phone|+49 431 4711|0228/4712
Straße|street|Hafenstraße 2|Lindenweg 1
Adresszusatz|extra|c/o Roth|
PLZ|postal_code|24103|01067
Ort|city|Kiel|Dresden
Bundesland|region|Schleswig-Holstein|Sachsen
Land|country|Deutschland→DE|DE
Wohnhaft seit|since|01.10.2018→2018-10-01|
Eintritt|hired_on|01.04.2019→2019-04-01|01.01.2001→2001-01-01
Austritt|left_on||31.12.2026→2026-12-31
Gesellschaft|entity|Nord GmbH|Süd GmbH & Co. KG
Standort|site|Kiel|Dresden
Abteilung|department|Vertrieb|Lager
Kostenstelle|cost_centre|0410|0007
Abrechnungskreis|payroll_group|Gehalt|Lohn
Führungskraft|custom.fuhrungskraft|Kim Roth|Oda Lenz
Entfernung (km)|custom.entfernung_km|12,5|0
Stellenbezeichnung|custom.stellenbezeichnung|=Leitung|Fachkraft "Lager"
Beschäftigungsart|custom.beschaftigungsart|vollzeit→Vollzeit|Teilzeit
Befristet bis|custom.befristet_bis||31.12.2040→2040-12-31
Staatsangehörigkeit|custom.staatsangehorigkeit|deutsch|polnisch
Steuerklasse|custom.steuerklasse|1|4`

func TestAMasterFileOfThirtyColumnsComesInAndGoesOutWhole(t *testing.T) {
	office := func(r register) register {
		for line := range strings.Lines(masterFile) {
			switch cells := strings.Split(line, "|"); {
			case cells[0] == "Beschäftigungsart":
				r.Do(commands.DefineField{Label: cells[0], Kind: custom.Choice, Choices: []string{"Vollzeit", "Teilzeit"}})
			case cells[0] == "Befristet bis":
				r.Do(commands.DefineField{Label: cells[0], Kind: custom.Date})
			case strings.HasPrefix(cells[1], "custom."):
				r.Do(commands.DefineField{Label: cells[0], Kind: custom.Text})
			}
		}
		return r
	}
	typed, want := make([][]string, 3), map[string][]string{}
	for line := range strings.SplitSeq(masterFile, "\n") {
		cells := strings.Split(line, "|")
		typed[0] = append(typed[0], cells[0])
		for i, cell := range cells[2:] {
			in, out, differs := strings.Cut(cell, "→")
			if !differs {
				out = in
			}
			typed[i+1], want[cells[1]] = append(typed[i+1], in), append(want[cells[1]], out)
		}
	}
	var text strings.Builder
	apptest.Must(t, csv.NewWriter(&text).WriteAll(typed))
	equal(t, 30, len(want))
	r := office(open(t))

	r.imports(text.String(), plainly, outcome{Registered: 2})

	r.imports(text.String(), plainly, outcome{Unchanged: 2})
	for _, format := range []exporter.Format{exporter.CSV, exporter.XLSX} {
		again := office(register{apptest.Open(t, apptest.On("2026-06-15")), t})
		again.run(r.exported(exporter.Options{Format: format}), importer.Options{}, outcome{Registered: 2})
		file, got := again.exported(exporter.Options{Format: format}), map[string][]string{}
		for column, heading := range file.Header.Cells {
			if want[heading] != nil {
				got[heading] = []string{file.Rows[0].Cell(column), file.Rows[1].Cell(column)}
			}
		}
		equal(t, want, got)
	}
}

func TestAFurtherColumnStopsNoImport(t *testing.T) {
	r := open(t)
	r.Do(commands.DefineField{Label: "Shift", Kind: custom.Choice, Choices: []string{"Early"}})

	r.imports("Number;Name;Date of birth;Phone;Mobile;Shift\n1;Ada Quill;2030-01-01;1.7E+10;;Noon\n2;Ben Ostrow;01/02/1980;#N/A;;\n", plainly, outcome{Registered: 2, Problems: []string{
		"2 Date of birth date.in_future", "2 Date of birth import.value_left_out",
		"2 Phone import.rounded", "2 Phone import.value_left_out",
		"2 Shift import.no_choice", "2 Shift import.value_left_out",
		"3 Date of birth import.date_order", "3 Date of birth import.value_left_out",
		"3 Phone import.cell_error", "3 Phone import.value_left_out",
	}})

	equal(t, []string{"||", "||"}, r.stored("born_on", "phone", "custom"))
	equal(t, []string{"Mobile"}, read(t, "Name;Phone;Mobile\nAda;1;2\n").Ignored())
}

func TestAFirstValueCompletesAndALaterOneChanges(t *testing.T) {
	r := open(t)
	r.Do(commands.DefineField{Label: "Manager", Kind: custom.Text})
	const header = "Number;Name;Site;Phone;Manager;Title\n"
	r.imports("Number;Name\n1;Ada Quill\n", plainly, outcome{Registered: 1})

	r.imports(header+"1;Ada Quill;Bonn;0228 4711;Kim Roth;Dr\n", plainly, outcome{Updated: 1})
	r.imports(header+"1;Ada Quill;Bonn;2284711;Kim Roth;\n", plainly, outcome{Unchanged: 1})
	r.imports(header+"1;Ada Quill;Kiel;0228 4711;Kim Roth;Dr\n", plainly, outcome{Unchanged: 1, Problems: []string{"2 import.needs_change 1"}})
	r.imports(header+"1;Ada Quill;Kiel;0431 4712;Oda Lenz;Dr.\n", importer.Answers{Changes: importer.Move, On: apptest.Day("2026-06-01")}, outcome{Updated: 1, Problems: []string{"2 Site value.new"}})

	r.changed("DetailsCorrected", "DetailsCorrected", "ContactChanged", "CustomFieldsChanged", "PersonTransferred")
	equal(t, "Bonn", r.Person(r.target("1").Person).DetailsOn(apptest.Day("2026-05-31")).Assignment.Site)
}

func TestAFileFindsAnOwnFieldByItsFormerLabelAndNeedsNoOtherColumn(t *testing.T) {
	r := open(t)
	r.Do(commands.DefineField{Label: "Boss", Kind: custom.Text, FieldKey: "m"})
	r.Do(commands.ChangeField{FieldTarget: commands.FieldTarget{Field: custom.Field{Key: "m"}.ID()}, Label: new("Manager")})
	r.imports("Number;Name\n1;Ada Quill\n", plainly, outcome{Registered: 1})

	r.imports("Number;Boss\n1;Kim Roth\n", plainly, outcome{Updated: 1})

	equal(t, "Kim Roth", r.Person(r.target("1").Person).DetailsOn(r.Today()).Custom.Get("m"))
}
