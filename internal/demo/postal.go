package demo

import (
	"fmt"

	"domicile/commands"
)

// rentBox has post go to a PO box until further notice.
func (l *life) rentBox() {
	box, on := commands.Address{Street: fmt.Sprintf("Postfach 10 %02d 20", l.between(1, 99)), PostalCode: "50441", City: "Köln", Country: "DE"}, nextMonth(l.day)
	l.enter(1, "Post kept going missing", func(t commands.Target) commands.Command {
		return commands.SetPostalAddress{Target: t, Address: box, On: on.String()}
	})
}

// workAbroad has post go to a host for a year, which is then cut short by a month.
func (l *life) workAbroad() {
	host, on := commands.Address{Street: "Murgasse 4", Extra: "c/o Familie Leitner", PostalCode: "8010", City: "Graz", Country: "AT"}, nextMonth(l.day.AddDays(30))
	l.enter(1, "Seconded to Graz", func(t commands.Target) commands.Command {
		return commands.SetPostalAddress{Target: t, Address: host, On: on.String(), Until: on.AddYears(1).AddDays(-1).String()}
	})
	l.reach(on)
	l.enter(60, "The project ends early", func(t commands.Target) commands.Command {
		return commands.EndPostalAddress{Target: t, On: on.AddMonths(11).AddDays(-1).String()}
	})
}
