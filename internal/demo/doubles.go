package demo

import (
	"domicile/commands"
)

// firstDouble is the first of the people who fill the duplicates report. They do not recur in a larger demo.
const firstDouble = 30

// doubles are entered in pairs: misheard, swapped after a move, twins, and a father and his son.
var doubles = []struct{ given, family, born, street, postcode, city string }{
	{"Lisa", "Qual", "1988-04-17", "Kapitelgasse 4", "24103", "Kiel"},
	{"Lisa", "Quahl", "1988-04-17", "Kapitelgasse 4", "24103", "Kiel"},
	{"Arvid", "Tessmer", "1979-10-23", "Färberhof 12", "53111", "Bonn"},
	{"Tessmer", "Arvid", "1979-10-23", "Am Kranen 3", "89073", "Ulm"},
	{"Merle", "Ottweiler", "1996-02-08", "Seilerbahn 27", "24103", "Kiel"},
	{"Jule", "Ottweiler", "1996-02-08", "Seilerbahn 27", "24103", "Kiel"},
	{"Hinrich", "Saathoff", "1966-06-30", "Wallhecke 9", "53111", "Bonn"},
	{"Hinrich", "Saathoff", "1999-01-12", "Wallhecke 9", "53111", "Bonn"},
}

func isDouble(person int) bool { return person >= firstDouble && person < firstDouble+len(doubles) }

// joinAsDouble registers the first of a pair years ago, and the second of late.
func (l *life) joinAsDouble() {
	d := doubles[l.person-firstDouble]
	if l.day = l.today.AddYears(-3); (l.person-firstDouble)%2 == 1 {
		l.day = l.today.AddDays(-l.between(15, 90))
	}
	l.address = commands.Address{Street: d.street, PostalCode: d.postcode, City: d.city, Country: "DE"}
	r := l.registration(nextMonth(l.day))
	r.GivenName, r.FamilyName, r.BornOn, r.Address = d.given, d.family, &d.born, l.address
	r.Email, r.PrivateEmail = "", nil // which were made of another name
	l.register(r)
}
