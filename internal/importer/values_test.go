package importer_test

import (
	"testing"

	"domicile/internal/importer"
	"domicile/internal/platform/dates"
)

func TestWholeNamesAreSplit(t *testing.T) {
	r := open(t)

	r.imports("Full name;x\nOkonte, Ada Grace;\nFemke van der Meer;\nAnna Maria Lind;\nWulandari;\nvan Dijk;\nAl Whit;\nTom Hart, Jr.;\nChris Null;",
		plainly, outcome{Registered: 8})

	equal(t, []string{
		"Ada Grace|Okonte", "Femke|van der Meer", "Anna Maria|Lind", "|Wulandari", "|van Dijk", "Al|Whit", "Tom|Hart, Jr.", "Chris|Null",
	}, r.stored("given_name", "family_name"))
}

func TestAddressesFollowTheirCountry(t *testing.T) {
	r := open(t)

	r.imports(`Name;Street;House number;Extra;Postcode;City;Region;Country
A;Lantern Road;18;;n1 7gu;London;NULL;UK
B;Straße des 17. Juni 135;;;10623.0;Berlin;;
C;"Lindenweg
Hinterhaus";4;c/o Ferber;1067;Dresden;;Germany
D;Ring;1;;1010;Wien;;AT
E;Flat 7B, 18 Lantern Road;;;;Kowloon;;HK
F;Palm Street 2;;;10005;Windhoek;;NA
G;Weg;2;;"=""01067""";Dresden;;D
H;;;;;;;DE
I;NULL;NULL;NULL;NULL;NULL;NULL;NULL
`, importer.Answers{Country: "DE"}, outcome{Registered: 9, Problems: []string{"4 Postcode postcode.zeros 01067"}})

	equal(t, []string{
		"18 Lantern Road||N1 7GU||GB",
		"Straße des 17. Juni 135||10623||DE",
		"Lindenweg 4|Hinterhaus, c/o Ferber|1067||DE",
		"Ring 1||1010||AT",
		"Flat 7B, 18 Lantern Road||||HK",
		"Palm Street 2||10005||NA",
		"Weg 2||01067||DE",
		"||||",
		"||||",
	}, r.stored("address.street", "address.extra", "address.postal_code", "address.region", "address.country"))
}

func TestEveryErrorIsNamedAndNothingIsStored(t *testing.T) {
	open(t).imports(`Staff list

Staff no,Name,Street,PLZ,Ort,Land,Eintritt,Austritt
1,Ada,Weg 1,53111,Bonn,DE,,
2,Bea,Weg 2,53111,Bonn,Atlantis,31.02.2026,
3,Cem,Weg 3,53111,Bonn,,,

4,Dan,Weg 4, hinten,53111,Bonn,DE,,
1,Eva,Weg 5,53111,#N/A,DE,,
1.2E+18,,,,,,,
7,Gil,,,,,2020-01-01,2019-01-01
8,NULL
`, plainly, outcome{Refused: 6, Problems: []string{
		"5 Eintritt date.no_such_day",
		"5 Land country.unknown",
		"6 Land import.no_country",
		"8 import.too_many_cells",
		"9 Ort import.cell_error",
		"9 Staff no import.duplicate_number 4",
		"10 Staff no import.rounded",
		"10 import.lone_rows",
		"10 Name name.missing",
		"11 Austritt employment.ends_before_start",
		"12 import.too_few_cells",
		"12 Name import.null_name",
	}})
}

func TestWhatIsNoPersonIsNotRegistered(t *testing.T) {
	open(t).imports("Name;House number;Hired\n-;;\nAda Total;;46082\nBea;4;\nSumme: 2;;\n", plainly, outcome{Refused: 4, Problems: []string{
		"2 Name import.not_a_name", "3 Hired import.serial_date", "4 street street.missing", "5 import.totals",
	}})
}

func TestOneDateSettlesTheOrderForTheFile(t *testing.T) {
	r := open(t)

	r.imports("Name;Hired;Left\nA;03/04/2020;\nB;14.06.61;04/25/2026\nC;1. März 2021;\n", plainly, outcome{Registered: 3})

	equal(t, []string{"2020-03-04", "1961-06-14", "2021-03-01"}, r.stored("hired_on"))
	equal(t, []string{"2026-04-25"}, r.Strings(`SELECT data->>'on' FROM events WHERE type = 'EmploymentEnded'`))
}

func TestTheOrderOfDayAndMonthIsNeverGuessed(t *testing.T) {
	r := open(t)
	const unsettled, mixed = "Name;Hired\nA;03/04/2020\nB;25.04.2020\n", "Name;Hired\nA;25/04/2020\nB;04/25/2020\n"
	dayFirst := importer.Answers{DateOrder: dates.DayFirst}

	r.imports(unsettled, plainly, outcome{Refused: 1, Problems: []string{"2 Hired import.date_order"}})
	r.imports(mixed, plainly, outcome{Refused: 1, Problems: []string{"3 Hired import.mixed_dates 2"}})
	r.imports(mixed, dayFirst, outcome{Refused: 1, Problems: []string{"3 Hired import.other_order"}})
	r.imports(unsettled, dayFirst, outcome{Registered: 2})

	equal(t, []string{"2020-04-03", "2020-04-25"}, r.stored("hired_on"))
}
