package erasure_test

import (
	"slices"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
)

// postalLife has a postal address go through every event, and another follow it.
func (o *office) postalLife(person uuid.UUID) {
	on := func() commands.Target { return o.on(person, "Geheimgrund") }
	o.Send(commands.SetPostalAddress{Target: on(), Address: at("Postirr"), On: "2018-05-17"})
	id := o.Person(person).PostalAddresses()[0].ID.String()
	o.Send(commands.CorrectPostalAddress{Target: on(), PostalAddress: id, Address: new(at("Postrecht"))})
	o.Send(commands.RetractPostalAddress{Target: on(), PostalAddress: id})
	o.Send(commands.ReinstatePostalAddress{Target: on(), PostalAddress: id})
	o.Send(commands.EndPostalAddress{Target: on(), On: "2018-11-19"})
	o.Send(commands.SetPostalAddress{Target: on(), Address: at("Postbleib"), On: "2025-01-01"})
}

func TestADumpHoldsNothingOfABlankedPostalAddress(t *testing.T) {
	o := open(t)
	person, _ := o.life()
	gone := []string{"Postirr", "Postrecht", "2018-05-17", "2018-11-19"}
	o.holdsAll(gone...)
	wrong := o.Person(person).PostalAddresses()[0].ID.String()

	o.Send(commands.RedactAddress{Target: o.on(person, "Postrechtweg 1 is Ben's"), PostalAddress: wrong})

	o.holdsNone(gone...)
	o.holdsAll(slices.DeleteFunc(slices.Clone(theirs), func(value string) bool { return slices.Contains(gone, value) })...)
	o.refuses(commands.ReinstatePostalAddress{Target: o.on(person, ""), PostalAddress: wrong}, "item.unknown")
}
