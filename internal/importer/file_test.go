package importer_test

import (
	"errors"
	"strings"
	"testing"

	"domicile/domain"
	"domicile/internal/importer"
	"domicile/internal/platform/sheet"
)

func TestEnglishAndGermanHeadingsMapByThemselves(t *testing.T) {
	const values = "\n00417;Jörg;Brandtner;jb@example.com;Sales;Hourly;1.5.2000;;Lindenweg;4;Hinterhaus;01067;Dresden;;Deutschland;2.1.2019"
	for _, header := range []string{
		"number;given_name;family_name;email;department;payroll_group;hired_on;left_on;street;house_number;extra;postal_code;city;region;country;since",
		"EmployeeID;First Name;SURNAME;E-mail;Dept.;Pay group;HireDate;Leaving date;Address;No.;Address 2;ZIP;Town;State;Country;Valid from",
		"Mitglieds_Nr;Vorname;Name;E-Mail;Abteilung;Abrechnungskreis;Eintritt;Austritt;Strasse;Nr.;Zusatz;Plz;Ort;Bundesland;Land;Gueltig ab",
	} {
		t.Run(header[:6], func(t *testing.T) {
			r := open(t)
			r.imports(header+values, plainly, outcome{Registered: 1})

			equal(t, nil, read(t, header+values).Ignored())
			equal(t, []string{"00417|Jörg|Brandtner|jb@example.com|Sales|Hourly|2000-05-01|2019-01-02"},
				r.stored("number", "given_name", "family_name", "email", "department", "payroll_group", "hired_on", "since"))
			equal(t, []string{"Lindenweg 4|Hinterhaus|01067|Dresden|DE"},
				r.stored("address.street", "address.extra", "address.postal_code", "address.city", "address.country"))
		})
	}
}

func TestUnknownColumnsAreListedAndNeverStored(t *testing.T) {
	r := open(t)
	const file = "CustomerId,No.,Name,,,Salary\n77,1,Ada Okonte,secret,,secret\n78,2,Bea Lind,,,secret\n"

	r.imports(file, plainly, outcome{Registered: 2, Problems: []string{"0 CustomerId import.like_number", "0 No. import.like_number"}})

	equal(t, []string{"CustomerId", "No.", "D", "Salary"}, read(t, file).Ignored())
	equal(t, []string{"D-00001|Ada", "D-00002|Bea"}, r.stored("number", "given_name"))
	equal(t, 0, r.Count(`SELECT count(*) FROM events WHERE data::text LIKE '%secret%'`))
}

func TestAFileThatCannotBeMappedIsRefused(t *testing.T) {
	for text, code := range map[string]string{
		"":                             "import.empty",
		"Ada,Bonn\n":                   "import.no_name_column",
		"Street,City\nWeg 1,Bonn\n":    "import.no_name_column",
		"Name,Street,Address\na,b,c\n": "import.duplicate_column",
		"Name,City\n\n":                "import.no_rows",
	} {
		_, err := importer.Read(strings.NewReader(text), importer.Layout{})
		refusal, _ := errors.AsType[domain.Refusal](err)
		if len(refusal) != 1 || refusal[0].Code != code {
			t.Fatalf("%q: got %v, want %s", text, err, code)
		}
		checkWorded(t, refusal[0])
	}
}

func TestEveryCauseOfAnUnreadableFileIsWorded(t *testing.T) {
	for _, cause := range []sheet.Cause{
		sheet.TooLarge, sheet.TooManyRows, sheet.LongLine, sheet.Damaged, sheet.OldWorkbook, sheet.PDF, sheet.Encoding, sheet.Quote,
	} {
		checkWorded(t, domain.Problem{Code: "import." + string(cause)})
	}
}
