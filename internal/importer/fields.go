package importer

import (
	"strings"

	"domicile/domain"
	"domicile/internal/platform/search"
)

// Field is what a column holds; it is empty for one that is ignored. Those that a command has too go by the command's name for them.
type Field string

const (
	number       Field = "number"
	givenName    Field = "given_name"
	familyName   Field = "family_name"
	wholeName    Field = "name"
	email        Field = "email"
	department   Field = "department"
	payrollGroup Field = "payroll_group"
	hiredOn      Field = "hired_on"
	leftOn       Field = "left_on"
	street       Field = "street"
	houseNumber  Field = "house_number"
	extra        Field = "extra"
	postalCode   Field = "postal_code"
	city         Field = "city"
	region       Field = "region"
	countryField Field = "country"
	since        Field = "since"
	changeField  Field = "change"
)

// Fields lists them all, in the order in which a user would look for them.
var Fields = func() (all []Field) {
	for _, fact := range domain.PersonFacts() {
		if all = append(all, Field(fact.Name)); Field(fact.Name) == familyName {
			all = append(all, wholeName)
		}
	}
	all = append(all, hiredOn, leftOn)
	for _, part := range addressParts {
		if all = append(all, Field(part.Name)); Field(part.Name) == street {
			all = append(all, houseNumber)
		}
	}
	return append(all, since, changeField)
}()

var (
	// plainFacts have a column each. A name may come in one column or two, and is judged as a whole.
	plainFacts   = domain.PersonFacts(domain.Alone, domain.InParticulars, domain.InAssignment)
	addressParts = domain.AddressParts()
)

// headings lists what else a field is called, in English and German. Case, accents, spaces and punctuation do not count.
var headings = map[Field]string{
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
	changeField: `change type, kind of change, Änderung, Änderungsart, Art der Änderung`,
}

var fieldsByHeading = func() map[string]Field {
	umlautsSpelledOut := strings.NewReplacer("Ä", "Ae", "ä", "ae", "ö", "oe", "ü", "ue")
	fields := map[string]Field{}
	for _, f := range Fields {
		for heading := range strings.SplitSeq(strings.TrimSuffix(string(f)+","+headings[f], ","), ",") {
			fields[search.Fold(heading)] = f
			fields[search.Fold(umlautsSpelledOut.Replace(heading))] = f
		}
	}
	return fields
}()

// fieldOf reads a heading. A bare "No." is a house number after the street, and elsewhere may just count the rows.
func fieldOf(heading string, previous Field) (f Field, ok bool) {
	switch heading = search.Fold(heading); heading {
	case "nr", "no", "number", "nummer":
		if previous == street {
			return houseNumber, true
		}
	}
	f, ok = fieldsByHeading[heading]
	return f, ok
}
