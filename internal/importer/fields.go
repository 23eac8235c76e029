package importer

import (
	"strings"

	"domicile/internal/search"
)

// field is what a column holds. Those that a command has too go by the command's name for them.
type field string

const (
	number       field = "number"
	givenName    field = "given_name"
	familyName   field = "family_name"
	wholeName    field = "name"
	email        field = "email"
	department   field = "department"
	payrollGroup field = "payroll_group"
	hiredOn      field = "hired_on"
	leftOn       field = "left_on"
	street       field = "street"
	houseNumber  field = "house_number"
	extra        field = "extra"
	postalCode   field = "postal_code"
	city         field = "city"
	region       field = "region"
	countryField field = "country"
	since        field = "since"
)

// headings lists what else a field is called, in English and German. Case, accents, spaces and punctuation do not count.
var headings = map[field]string{
	number: `employee id, employee number, employee no, employee nr, emp id, emp no, personnel number, personnel no,
		personnel id, staff id, staff number, staff no, payroll number, payroll no, member id, member number, member no,
		Nummer, Personalnummer, Personal-Nr, Pers-Nr, PNr, Mitarbeiternummer, Mitarbeiter-Nr, Mitarbeiter-ID, MA-Nr,
		Mitgliedsnummer, Mitglieds-Nr`,
	givenName:  `given names, first name, first names, first, forename, forenames, Vorname, Vornamen, Rufname`,
	familyName: `last name, last, surname, Nachname, Familienname, Zuname`,
	wholeName: `full name, employee name, employee, Mitarbeiter, Mitarbeitername, Vollständiger Name, Vor- und Nachname,
		Name Vorname, Nachname Vorname, Vorname Nachname`,
	email:        `e-mail address, mail, work e-mail, E-Mail-Adresse, Mailadresse`,
	department:   `dept, department name, Abteilung, Abt`,
	payrollGroup: `pay group, Abrechnungskreis, Abrechnungsgruppe`,
	hiredOn: `hired, hire date, date hired, date of hire, start date, joined, date joined, joining date, date of joining,
		Eintritt, Eintrittsdatum, Eintritt am, Eingestellt am, Einstellungsdatum`,
	leftOn: `left, leaving date, leave date, date left, end date, exit date, termination date, last day,
		Austritt, Austrittsdatum, Austritt am, Ausgetreten am`,
	street: `address, street address, home address, street name, address 1, address line 1, street 1,
		Straße, Str, Adresse, Anschrift, Straße und Hausnummer, Straße Hausnummer, Straße Nr, Straße Haus-Nr`,
	houseNumber:  `house no, street number, street no, Hausnummer, Haus-Nr, HNr`,
	extra:        `address 2, address line 2, street 2, c/o, care of, apartment, Zusatz, Adresszusatz, Adressierungszusatz`,
	postalCode:   `postcode, zip, zip code, zip/postal code, PLZ, Postleitzahl`,
	city:         `town, town/city, city/town, post town, Ort, Wohnort, Stadt`,
	region:       `state, province, county, state/province, state/region, Bundesland, Kanton`,
	countryField: `country code, country name, country/region, Land, Staat, Ländercode, Länderkennzeichen, LKZ`,
	since: `address since, resident since, valid from, moved on, moved in, move date, move-in date,
		seit, wohnhaft seit, gültig ab, Einzug, Einzugsdatum, Umzugsdatum`,
}

var fieldsByHeading = func() map[string]field {
	umlautsSpelledOut := strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue")
	fields := map[string]field{}
	for f, others := range headings {
		for heading := range strings.SplitSeq(string(f)+","+others, ",") {
			fields[search.Fold(heading)] = f
			fields[search.Fold(umlautsSpelledOut.Replace(heading))] = f
		}
	}
	return fields
}()

// fieldOf reads a heading. A bare "No." is a house number after the street, and elsewhere may just count the rows.
func fieldOf(heading string, previous field) (f field, ok bool) {
	switch heading = search.Fold(heading); heading {
	case "nr", "no", "number", "nummer":
		if previous == street {
			return houseNumber, true
		}
	}
	f, ok = fieldsByHeading[heading]
	return f, ok
}

func isHeading(cell string) bool {
	_, ok := fieldOf(cell, "")
	return ok
}
