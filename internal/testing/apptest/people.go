package apptest

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
)

// Invented addresses that raise no warning.
var (
	Bonn = commands.Address{Street: "Lindenweg 1", PostalCode: "53111", City: "Bonn", Country: "DE"}
	Kiel = commands.Address{Street: "Hafenstraße 2", PostalCode: "24103", City: "Kiel", Country: "DE"}
	Ulm  = commands.Address{Street: "Am Münster 3", PostalCode: "89073", City: "Ulm", Country: "DE"}
	Graz = commands.Address{Street: "Murgasse 4", PostalCode: "8010", City: "Graz", Country: "AT"}
)

// Day reads a date such as 2026-03-01.
func Day(text string) civil.Date {
	day, err := civil.ParseDate(text)
	if err != nil {
		panic(err)
	}
	return day
}

// After aims a command at the person as an earlier command left them.
func After(r commands.Receipt) commands.Target {
	return commands.Target{Person: r.Person, Version: r.Version}
}

// Today is the office's day.
func (a *App) Today() civil.Date { return a.Office.Settings(a.t.Context()).Today }

// Send sends a command that must be accepted.
func (a *App) Send(c commands.Command) commands.Receipt {
	a.t.Helper()
	receipt, err := a.Commands.Send(a.t.Context(), c)
	if err != nil {
		a.t.Fatalf("%s: %v", c.Name(), err)
	}
	return receipt
}

// Register enters someone with a generated number, who has lived at the address all along. It may be zero.
func (a *App) Register(given, family string, address commands.Address) commands.Receipt {
	a.t.Helper()
	return a.Send(commands.RegisterPerson{GivenName: given, FamilyName: family, Address: address})
}

// Move records a move of the person that a receipt is about.
func (a *App) Move(after commands.Receipt, to commands.Address, on string) commands.Receipt {
	a.t.Helper()
	return a.Send(commands.MovePerson{Target: After(after), Address: to, On: on})
}

// Person loads someone from the log.
func (a *App) Person(id uuid.UUID) *domain.Person {
	a.t.Helper()
	history, err := a.Store.History(a.t.Context(), id)
	Must(a.t, err)
	return history.Person()
}
