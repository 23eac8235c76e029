package released_test

import (
	"github.com/google/uuid"

	"domicile/commands"
)

func (o *office) postalAddress(person uuid.UUID) {
	box := commands.Address{Street: "Postfach 12", PostalCode: "53001", City: "Bonn", Country: "DE"}
	o.Send(commands.SetPostalAddress{Target: o.on(person), Address: box, On: "2024-01-01"})
	id := o.Person(person).PostalAddresses()[0].ID.String()
	box.Street = "Postfach 21"
	o.Send(commands.CorrectPostalAddress{Target: o.on(person), PostalAddress: id, Address: &box, From: new("2024-02-01")})
	o.Send(commands.RetractPostalAddress{Target: o.on(person), PostalAddress: id})
	o.Send(commands.ReinstatePostalAddress{Target: o.on(person), PostalAddress: id})
	o.Send(commands.EndPostalAddress{Target: o.on(person), On: "2024-12-31"})
}
