package importer

import (
	"cmp"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/platform/dates"
)

// The headings are those of each system's exports. The people are invented.
// A column is written as "heading=cell", and what is read of the row as "field=value".
var systems = []struct{ name, columns, want string }{
	{
		"ADP", `Position ID=XYZ000417|Associate ID=G3K8TQ21|File Number=000417|Payroll Name=Quill, Ada|Legal First Name=Ada|Preferred First Name=Addie|
		Legal Last Name=Quill|Job Title Description=Clerk|Home Department Code=200|Home Department Description=Sales|Position Status=Active|
		Hire Date=04/25/2019|Birth Date=02/13/1985|Reports To Associate ID=G3A1B2C3|Reports To Name=Roth, Kim|
		Legal / Preferred Address: Address Line 1=9 Oak St|Legal / Preferred Address: Address Line 2=Unit 9|Legal / Preferred Address: City=Tucson|
		Primary Address: Address Line 1=12 Elm St|Primary Address: Address Line 2=Apt 4|Primary Address: City=Phoenix|Primary Address: County=Maricopa|
		Primary Address: State / Territory Description=Arizona|Primary Address: State / Territory Code=AZ|Primary Address: Zip / Postal Code=85001|
		Primary Address: Country Code=USA|Work Address: City=Mesa|Personal Contact: Personal Email=ada@example.net|Work Contact: Work Email=ada@example.com|
		Work Contact: Work Phone=602 555 0100|Personal Contact: Personal Mobile=602 555 0101|Location Description=Mesa`,
		`number=G3K8TQ21|given_name=Ada|family_name=Quill|email=ada@example.com|department=Sales|born_on=1985-02-13|private_email=ada@example.net|
		phone=602 555 0101|site=Mesa|hired_on=2019-04-25|address=12 Elm St;Apt 4;85001;Phoenix;AZ;US`,
	},
	{
		"BambooHR", `Employee #=417|Status=Active|First Name=Ada|Middle Name=|Last Name=Quill|Preferred Name=Addie|Address Line 1=12 Elm St|Address Line 2=|
		City=Phoenix|State=AZ|Zip Code=85001|Country=United States|Work Phone=602 555 0100|Mobile Phone=602 555 0101|Work Email=ada@example.com|
		Home Email=ada@example.net|Hire Date=2019-04-25|Employment Status=Full-Time|Job Title=Clerk|Supervisor ID=9|Emergency Contact Name=Bo Quill|
		Emergency Contact City=Tucson|Emergency Contact Email=bo@example.net`,
		`number=417|given_name=Ada|family_name=Quill|email=ada@example.com|private_email=ada@example.net|phone=602 555 0101|hired_on=2019-04-25|
		address=12 Elm St;;85001;Phoenix;AZ;US`,
	},
	{
		"Outlook", `Title=Ms.|First Name=Ada|Last Name=Quill|Suffix=Jr.|Company=Nord Ltd|Job Title=Clerk|Business Street=1 Dock Rd|Business City=Hull|
		Business Postal Code=HU1 1AA|Home Street=3 Mill Lane|Home Street 2=Flat 2|Home Street 3=Rear|Home City=Leeds|Home State=|Home Postal Code=ls14ap|
		Home Country/Region=United Kingdom|Other Street=5 Bay Rd|Other City=York|Assistant's Phone=0113 1|Business Phone=0113 2|Home Phone=|
		Mobile Phone=07700 900123|Anniversary=0/0/00|Birthday=0/0/00|E-mail Address=ada@example.com|E-mail Type=SMTP|
		E-mail Display Name=Ada (ada@example.com)|E-mail 2 Address=aq@example.com|Manager's Name=Kim Roth|Spouse=Bo`,
		`given_name=Ada|family_name=Quill Jr.|email=ada@example.com|salutation=Ms.|phone=07700 900123|entity=Nord Ltd|address=3 Mill Lane;Flat 2, Rear;LS1 4AP;Leeds;;GB`,
	},
	{
		"Outlook in German", `Anrede=Frau|Vorname=Oda|Weitere Vornamen=|Nachname=Lenz|Position=Einkauf|Straße geschäftlich=Kai 1|Ort geschäftlich=Lübeck|
		Straße privat=Weg 1|Straße privat 2=|Ort privat=Kiel|Bundesland/Kanton privat=SH|Postleitzahl privat=D-24103|Land/Region privat=Deutschland|
		Weitere Straße=Pfad 2|Weiterer Ort=Ulm|Telefon geschäftlich=0431 1|Telefon (privat)=0431 4711|E-Mail geschäftlich=lenz@example.com`,
		`given_name=Oda|family_name=Lenz|email=lenz@example.com|salutation=Frau|phone=0431 4711|address=Weg 1;;24103;Kiel;SH;DE`,
	},
	{
		"Google Contacts", `First Name=Oda|Last Name=Lenz|Phonetic First Name=Ohda|Name Prefix=|File As=Lenz|Organization Name=Nord GmbH|Organization Title=Buyer|
		Organization Department=Einkauf|E-mail 1 - Label=* Work|E-mail 1 - Value=lenz@example.com|E-mail 2 - Value=oda@example.net|Phone 1 - Label=Mobile|
		Phone 1 - Value=0171 4711|Address 1 - Label=Work|Address 1 - Street=Kai 1|Address 1 - City=Lübeck|Address 1 - Extended Address=Tor 3|
		Address 2 - Label=Home|Address 2 - Formatted=Weg 1, 24103 Kiel|Address 2 - Street=Weg 1|Address 2 - City=Kiel|Address 2 - PO Box=|
		Address 2 - Postal Code=24103|Address 2 - Country=DE|Address 2 - Extended Address=Hinterhaus`,
		`given_name=Oda|family_name=Lenz|email=lenz@example.com|department=Einkauf|phone=0171 4711|entity=Nord GmbH|address=Weg 1;Hinterhaus;24103;Kiel;;DE`,
	},
	{
		"Workday", `Worker=Ada Quill (417)|Employee ID=417|Manager ID=9|Position ID=P-100|Preferred Name - First Name=Addie|Legal Name - First Name=Ada|
		Legal Name - Last Name=Quill|Business Title=Clerk|Original Hire Date=2010-01-04|Hire Date=2019-04-25|Termination Date=2026-03-31|Active Status=No|
		Email - Primary Home=ada@example.net|Email - Primary Work=ada@example.com|Cost Center - ID=4100|Supervisory Organization=Sales|
		Primary Address - Formatted Line 1=12 Elm St|Primary Home Address - City=Phoenix|Primary Home Address - State=AZ|
		Primary Home Address - Postal Code=85001|Primary Home Address - Country=US|Location Address - City=Mesa`,
		`number=417|given_name=Ada|family_name=Quill|email=ada@example.com|department=Sales|private_email=ada@example.net|cost_centre=4100|
		hired_on=2019-04-25|left_on=2026-03-31|inactive=No|address=12 Elm St;;85001;Phoenix;AZ;US`,
	},
	{
		"SAP HCM", `PERNR=00000417|BEGDA=20200101|ENDDA=99991231|ANRED=2|TITEL=Dr.|P0002-VORNA=Oda|P0002-NACHN=Heide|VORSW=von der|NAMZU=Gräfin|GBDAT=19850203|GBORT=Ulm|
		BUKRS=1000|KOSTL=4100|ABKRS=D2|STRAS=Weg|HSNMR=1|PSTLZ=24103|ORT01=Kiel|ORT02=Altstadt|LAND1=DE|USRID_LONG=heide@example.com`,
		`number=00000417|given_name=Oda|family_name=Gräfin von der Heide|email=heide@example.com|payroll_group=D2|title=Dr.|born_on=1985-02-03|entity=1000|
		cost_centre=4100|address=Weg 1;;24103;Kiel;;DE`,
	},
	{
		"SuccessFactors", `STATUS=active|USERID=aquill1|USERNAME=aquill|FIRSTNAME=Ada|LASTNAME=Quill|EMAIL=ada@example.com|MANAGER=kroth1|HR=NO_HR|TITLE=Sr. Engineer|
		HIREDATE=04/25/2019|EMPID=417|BIZ_PHONE=602 555 0100|ADDR1=12 Elm St|ADDR2=Apt 4|CITY=Phoenix|STATE=AZ|ZIP=85001|COUNTRY=US`,
		`number=417|given_name=Ada|family_name=Quill|email=ada@example.com|hired_on=2019-04-25|address=12 Elm St;Apt 4;85001;Phoenix;AZ;US`,
	},
	{
		"SuccessFactors by API", `personIdExternal=417|firstName=Ada|lastName=Quill|dateOfBirth=1985-02-13|countryOfBirth=CAN|address1=12 Elm St|city=Phoenix|
		state=AZ|zipCode=85001|country=USA|DateofTermination=2026-03-31`,
		`number=417|given_name=Ada|family_name=Quill|born_on=1985-02-13|left_on=2026-03-31|address=12 Elm St;;85001;Phoenix;AZ;US`,
	},
	{
		"Personio", `Mitarbeiter-ID=417|Name (bevorzugt)=Oda Lenz|Vorname (bürgerlich)=Oda Marie|Nachname (bürgerlich)=Lenz|E-Mail=lenz@example.com|Status=Aktiv|
		Führungskraft=Kim Roth|Anstellungsdatum=01.04.2019|Straße und Hausnummer=Weg 1|Postleitzahl=24103|Stadt=Kiel|Notfallkontakt Telefon=0431 1|
		Telefonnummer (geschäftlich)=0431 2|Geburtsort=Ulm|Geburtsname=Roth|Kontoinhaber Name=Bo Lenz`,
		`number=417|given_name=Oda Marie|family_name=Lenz|email=lenz@example.com|hired_on=2019-04-01|address=Weg 1;;24103;Kiel;;`,
	},
	{
		"Gusto", `last_name=Quill|first_name=Ada|gusto_employee_id=5G9934|title=Barista|Preferred first name=Addie|Employee start date=04/25/2019|
		Dismissal date=03/31/2026|Work address=1 Dock Rd, Mesa, AZ 85201|Home address=12 Elm St, Phoenix, AZ 85001, USA`,
		`number=5G9934|given_name=Ada|family_name=Quill|hired_on=2019-04-25|left_on=2026-03-31|address=12 Elm St;;85001;Phoenix;AZ;US`,
	},
	{
		"Sage", `Employee Reference=417|Title=Mrs|Forename=Ada|Surname=Quill|Address 1=3 Mill Lane|Address 2=Holbeck|Address 3=Leeds|Address 4=West Yorkshire|
		Address 5=|Post Code=LS1 4AP|Country=UK|Marital Status=Single|Work Start Date=25/04/2019|Work End Date=|NI Number=QQ123456C|Sort Code=00-00-00|
		Bank Name=Example|Bank Address 1=1 High St|Bank Post Code=HU1 1AA|Contact Relationship=Son`,
		`number=417|given_name=Ada|family_name=Quill|salutation=Mrs|hired_on=2019-04-25|address=3 Mill Lane;Holbeck;LS1 4AP;Leeds;West Yorkshire;GB`,
	},
	{
		"DATEV", `Pers.-Nr.=00417|Vorname=Oda|Vorsatzwort=von|Nachname=Heide|Straße=Weg|Hausnummer=1|Hausnummernzusatz=a|Anschriftenzusatz=c/o Roth|PLZ=24103|
		Ort=Kiel|Land=D|Geburtsland=PL|Staatsangehörigkeit=PL|Ersteintrittsdatum=01.01.2010|Eintrittsdatum=01.04.2019|Bankleitzahl=10000000`,
		`number=00417|given_name=Oda|family_name=von Heide|hired_on=2019-04-01|address=Weg 1a;c/o Roth;24103;Kiel;;DE`,
	},
	{
		"DATEV LODAS", `pnr#psd=417|duevo_familienname#psd=Lenz|duevo_vorname#psd=Oda|gebname#psd=Roth|adresse_strassenname#psd=Weg|adresse_strasse_nr#psd=27a|
		adresse_plz#psd=24103|adresse_ort#psd=Kiel|geburtsdatum_ttmmjj#psd=03.02.1985|gebort#psd=Ulm`,
		`number=417|given_name=Oda|family_name=Lenz|born_on=1985-02-03|address=Weg 27a;;24103;Kiel;;`,
	},
	{
		"UKG", `Employee Number=001001|Employee Name (Last Suffix, First MI)=Quill Jr., Tom R.|Original Hire Date=03/15/2015|Last Hire Date=03/15/2019|
		Address Line 1=12 Elm St|City=Boston|State/Province=MA|Zip/Postal Code=02118|Country Code=USA|Supervisor Name=Roth, Kim`,
		`number=001001|given_name=Tom R.|family_name=Quill Jr.|hired_on=2019-03-15|address=12 Elm St;;02118;Boston;MA;US`,
	},
	{
		"HiBob", `Display name=Ada Q|First name=Ada|Surname=Quill|Employee ID=417|Lifecycle status=Terminated|Address line 1=3 Mill Lane|City=Leeds|Postal/Zip code=LS1 4AP`,
		`number=417|given_name=Ada|family_name=Quill|inactive=Terminated|address=3 Mill Lane;;LS1 4AP;Leeds;;`,
	},
	{
		"Oracle HCM", `PERSON_NUMBER=417|PERSON_ID=300000012345678|LAST_NAME=Quill|DATE_START=2019/03/01|ACTUAL_TERMINATION_DATE=4712/12/31|EFFECTIVE_START_DATE=2021/05/01|
		EFFECTIVE_END_DATE=2026/12/31|ADDRESS_LINE_1=5 Fir St|TOWN_OR_CITY=Reno|REGION_1=Washoe|REGION_2=NV|POSTAL_CODE=89501|COUNTRY=US`,
		`number=417|family_name=Quill|hired_on=2019-03-01|address=5 Fir St;;89501;Reno;NV;US`,
	},
	{
		"Xero", `LastName=Quill|POAddressLine1=PO Box 5|POCity=Sydney|POPostalCode=2001|PORegion=NSW|POCountry=Australia|SAAddressLine1=4 George St|SACity=Sydney|
		SAPostalCode=2000|SACountry=Australia`,
		`family_name=Quill|address=4 George St;;2000;Sydney;;AU|postal=PO Box 5;;2001;Sydney;NSW;AU`,
	},
	{
		"QuickBooks", `Last Name=Quill|Address=3 Sun St, Mesa, AZ 85201|Street1=3 Sun St|City=Mesa|State=AZ|Zip=85201|Release Date=03/31/2026`,
		`family_name=Quill|left_on=2026-03-31|address=3 Sun St;;85201;Mesa;AZ;`,
	},
	{
		"Active Directory", `SamAccountName=olenz|GivenName=Oda|sn=Lenz|streetAddress=Kai 1|l=Kiel|postalCode=24103|co=Germany|usageLocation=DE|Enabled=False`,
		`given_name=Oda|family_name=Lenz|inactive=False|address=Kai 1;;24103;Kiel;;DE|problem=import.directory`,
	},
	{
		"Thunderbird", `Last Name=Quill|Home Phone=602 555 0101|Mobile Number=555-0102|Home Address=3 Ash St|Home City=Salem|Work ZipCode=97201|Birth Day=23`,
		`family_name=Quill|phone=602 555 0101|address=3 Ash St;;;Salem;;`,
	},
	{
		"German abbreviations", `Mitarbeiterkennung=417|Nachname=Lenz|Org.-Einheit=Einkauf|Straße (dienstl.)=Kai 1|Straße (priv.)=Weg 1|Ort (priv.)=Kiel|
		E-Mail (dienstl.)=lenz@example.com|Firmeneintritt=01.04.2019|Firmenaustritt=31.03.2026`,
		`number=417|family_name=Lenz|email=lenz@example.com|department=Einkauf|hired_on=2019-04-01|left_on=2026-03-31|address=Weg 1;;;Kiel;;`,
	},

	{"a bare part beside the home's", `Name=Lind|Straße privat=Weg 1|Ort privat=Kiel|Geburtstag=0.0.00|Ort=Raum 4`, `family_name=Lind|address=Weg 1;;;Kiel;;`},
	{"a box alone", `Name=Lind|Home Street=|Home City=Troy|Home State=NY|Home Postal Code=12180|Home Country=US|Home Address PO Box=77`, `family_name=Lind|postal=PO Box 77;;12180;Troy;NY;US`},
	{"a box beside a street", `Name=Lind|Straße=Weg 1|PLZ=50667|Ort=Köln|Land=DE|Postfach=10 20 30|PLZ Postfach=50460`, `family_name=Lind|address=Weg 1;;50667;Köln;;DE|postal=Postfach 10 20 30;;50460;Köln;;DE`},
	{
		"labels in any order", `Name=Lind|E-mail 1 - Label=* Home|E-mail 1 - Value=bo@example.net|E-mail 2 - Label=Work|E-mail 2 - Value=bo@example.com|
		Phone 1 - Value=0171 4711 ::: 0171 4712`,
		`family_name=Lind|email=bo@example.com|phone=0171 4711|problem=import.several_values`,
	},
	{"a file number", `File Number=417|Name=Lind`, `number=417|family_name=Lind`},
	{"numbers under Employee", `Employee=417|First=Bo|Last=Lind`, `number=417|given_name=Bo|family_name=Lind`},
	{"a guess beside a known name", `Surname=Lind|Preferred Name=Bo`, `family_name=Lind`},
	{"a guess beside a whole name", `Name=Bo Lind|Preferred First Name=Bobby`, `given_name=Bo|family_name=Lind`},
	{"a known e-mail column keeps its field", `Name=Lind|Work Email Address=a@example.com|Mail=b@example.com`, `family_name=Lind|email=b@example.com`},
	{"a state before a county", `Name=Lind|street=1 Elm St|city=Mesa|county=Maricopa|state=AZ|country=US`, `family_name=Lind|address=1 Elm St;;;Mesa;AZ;US`},
	{"a county before a state", `Name=Lind|street=1 Quay|city=Cobh|county=Cork|state=Munster|country=IE`, `family_name=Lind|address=1 Quay;;;Cobh;Cork;IE`},
	{"Wohnort PLZ", `Name=Lind|Str./Nr.=Weg 1|Wohnort PLZ=24103|Wohnort=Kiel`, `family_name=Lind|address=Weg 1;;24103;Kiel;;`},
	{"hints in headings", `Empl ID (required)=417|Name des Mitarbeiters=Bo Lind|Hire Date (MM/DD/YYYY)=04/25/2019`, `number=417|given_name=Bo|family_name=Lind|hired_on=2019-04-25`},
	{"PLZ Ort", `Name=Lind|Straße=Weg 1|PLZ Ort=24103 Kiel`, `family_name=Lind|address=Weg 1;;24103;Kiel;;`},
	{"PLZ/Ort", `Name=Lind|Straße=Ring 1|PLZ/Ort=A-1010 Wien`, `family_name=Lind|address=Ring 1;;1010;Wien;;AT`},
	{"both under PLZ", `Name=Lind|Straße=Gracht 1|PLZ=3511aa Utrecht|Land=NL`, `family_name=Lind|address=Gracht 1;;3511 AA;Utrecht;;NL`},
	{"a whole address", `Name=Lind|Anschrift=Hauptstr. 5, 24103 Kiel|Land=DE`, `family_name=Lind|address=Hauptstr. 5;;24103;Kiel;;DE`},
	{"the city first", `Name=Lind|Anschrift=24103 Kiel, Holm 8|Land=DE`, `family_name=Lind|address=Holm 8;;24103;Kiel;;DE`},
	{"no end to the street", `Name=Lind|Address=22 Cactus Rd Tucson AZ 85701|Country=US`, `family_name=Lind|address=22 Cactus Rd Tucson AZ 85701;;;;;US|problem=import.unbroken_address`},
	{"on lines", `Name=Lind|Anschrift=Hauptstr. 5↵Hinterhaus↵24103 Kiel↵Deutschland`, `family_name=Lind|address=Hauptstr. 5;Hinterhaus;24103;Kiel;;DE`},
	{"an American last line", `Name=Lind|Street=1 Elm St|City, State ZIP=Phoenix, AZ 85001`, `family_name=Lind|address=1 Elm St;;85001;Phoenix;AZ;`},
	{"a comma in a street", `Name=Lind|Street=Weg 4, Hinterhaus|PLZ=24103|Ort=`, `family_name=Lind|address=Weg 4, Hinterhaus;;24103;;;`},
	{"a district's number", `Name=Lind|Street=Na Louce 4|City=Praha 5|Country=CZ`, `family_name=Lind|address=Na Louce 4;;;Praha 5;;CZ`},
	{"a whole postal address", `Name=Lind|Postanschrift=Postfach 12, 53001 Bonn, Germany`, `family_name=Lind|postal=Postfach 12;;53001;Bonn;;DE`},
	{"titles", `Name=Herr Prof. Dr. med. Bo Lind`, `given_name=Bo|family_name=Lind|salutation=Herr|title=Prof. Dr. med.`},
	{"titles after a comma", `Name=Lind, Dipl.-Ing. Bo`, `given_name=Bo|family_name=Lind|title=Dipl.-Ing.`},
	{"a degree", `Name=Bo Lind, PhD`, `given_name=Bo|family_name=Lind|title=PhD`},
	{"names like titles", `Name=Herr, Ing Ma`, `given_name=Ing Ma|family_name=Herr`},
	{"a house number as a date", `Name=Lind|Straße=Weg|Nr.=2026-03-01`, `family_name=Lind|address=Weg 2026-03-01;;;;;|problem=import.house_as_date`},
	{"as a month", `Name=Lind|Straße=Weg|Nr.=01. Mrz`, `family_name=Lind|address=Weg 01. Mrz;;;;;|problem=import.house_as_date`},
	{"as a time", `Name=Lind|Straße=Weg|Nr.=04:00`, `family_name=Lind|address=Weg 04:00;;;;;|problem=import.house_as_date`},
	{"a door in Vienna", `Name=Lind|Straße=Ring|Nr.=9/2/14`, `family_name=Lind|address=Ring 9/2/14;;;;;`},
	{"a work address", `Name=Lind|Address 1 - Type=Work|Address 1 - Street=Kai 1`, `family_name=Lind|problem=import.work_address`},
}

func entriesIn(text string) []string {
	return strings.Split(strings.NewReplacer("\n\t\t", "", "↵", "\n").Replace(text), "|")
}

func fileOf(t *testing.T, columns string) *File {
	t.Helper()
	rows := make([][]string, 2)
	for _, column := range entriesIn(columns) {
		heading, cell, _ := strings.Cut(column, "=")
		rows[0], rows[1] = append(rows[0], heading), append(rows[1], cell)
	}
	var text strings.Builder
	if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
		t.Fatal(err)
	}
	file, err := Read(strings.NewReader(text.String()), Layout{})
	if err != nil {
		t.Fatalf("%#v", err)
	}
	return file
}

func TestEachSystemsExportIsRead(t *testing.T) {
	for _, s := range systems {
		t.Run(s.name, func(t *testing.T) {
			file := fileOf(t, s.columns)
			r := file.row(file.Rows[0], newCalendar(file, dates.Unsettled, dates.Unsettled, civil.Date{Year: 2026, Month: 6, Day: 15}), Answers{})
			var got []string
			say := func(name, value string) {
				if strings.Trim(value, ";") != "" {
					got = append(got, name+"="+value)
				}
			}
			line := func(a domain.Address) string {
				return strings.Join([]string{a.Street, a.Extra, a.PostalCode, a.City, a.Region, a.Country}, ";")
			}
			for _, fact := range domain.PersonFacts() {
				say(fact.Name, fact.Of(r.Values.Details))
			}
			say("hired_on", iso(r.Values.HiredOn))
			say("left_on", iso(r.Values.LeftOn))
			say("inactive", r.inactive)
			say("address", line(r.Values.Address))
			say("postal", line(r.Values.Postal.Address))
			for _, p := range r.Problems {
				say("problem", p.Code)
			}
			for _, p := range file.Cautions() {
				say("problem", p.Code)
			}
			if want := entriesIn(s.want); !slices.Equal(got, want) || r.place.unsure {
				t.Errorf("unsure: %t\n got %q\nwant %q", r.place.unsure, got, want)
			}
			if overlooked := file.Overlooked(); len(overlooked) > 0 {
				t.Errorf("overlooked: %v", overlooked)
			}
		})
	}
}

func TestAHeadingAboutSomethingElseIsNotRead(t *testing.T) {
	for _, heading := range []string{
		"Manager ID", "Position ID", "CustomerId", "Personal ID", "Tax ID", "ID", "User Name", "File Name", "Job Title", "Birth Name", "Birth City", "Hometown",
		"Country of Birth", "Spouse First Name", "Emergency Contact Phone", "Bank City", "Work State", "Company Address", "Office Phone", "Phone Country Code",
		"Marital Status", "Termination Reason", "Last Modified", "Last Review Date", "Contract End Date", "Sort", "Type", "From", "E-mail Type", "Name 2",
		"Geburtsort", "Ort geschäftlich", "Kinder Vorname", "Steuernummer", "Familienstand", "Position Start Date",
	} {
		if got := senseOf(heading).field; got != "" {
			t.Errorf("%q is read as %s", heading, got)
		}
	}
}

func TestAnIgnoredColumnIsStressedIfNothingElseSuppliesItsKind(t *testing.T) {
	const whole = "Number=1|Name=Bo Lind|Email=bo@example.com|Street=Weg 1|PLZ=24103|Ort=Kiel|Hired=2020-01-01|Left=|"
	for columns, want := range map[string]string{
		"Name=Lind|Badge=P0417":                                                 codeLikeNumber,
		"Name=Lind|Matricule No=417":                                            codeLikeNumber,
		"Name=Lind|Courriel=bo@example.com":                                     codeLikeEmail,
		"Name=Lind|Embauche=01.04.2019":                                         codeLikeDate,
		"Name=Lind|Rue=Lindenweg 4":                                             codeLikeAddress,
		"Name=Lind|Street=Weg 1|City=Kiel|CP=24103":                             codeLikeAddress,
		"Name=Lind|Street=Weg 1|Localité=24103 Kiel":                            codeLikeAddress,
		"First Name=Bo|Middle Name=Ola|Surname=Lind":                            codeLikeName,
		"Name=Lind|Salary=4711|Manager ID=417":                                  "",
		whole + "Badge=P0417|Review=2026-01-01|CP=24103|Courriel=x@example.com": "",
	} {
		var got string
		for _, p := range fileOf(t, columns).Overlooked() {
			got = cmp.Or(got, p.Code)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", columns, got, want)
		}
	}
}

func TestADateOfBirthInTheOfficesOrderIsKept(t *testing.T) {
	file := fileOf(t, "Name=Lind|Date of birth=03/04/1980")
	r := file.row(file.Rows[0], newCalendar(file, dates.Unsettled, dates.Settles("25/04/1980"), civil.Date{Year: 2026, Month: 6, Day: 15}), Answers{})
	born := domain.PersonFacts()[slices.IndexFunc(domain.PersonFacts(), func(f domain.Fact) bool { return Field(f.Name) == bornOn })].Of(r.Values.Details)
	if born != "1980-04-03" || len(r.Problems) != 1 || r.Problems[0].Code != codeOfficeOrder {
		t.Errorf("got %q and %v", born, r.Problems)
	}
}
