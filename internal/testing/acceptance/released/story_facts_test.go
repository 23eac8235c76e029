package released_test

import (
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/custom"
)

func (o *office) furtherFacts(person uuid.UUID) {
	o.Do(commands.DefineField{Options: o.admin, Label: "Shift", Kind: custom.Choice, Choices: []string{"Early", "Late"}})
	shift := commands.FieldTarget{Options: o.admin, Field: custom.Field{Key: "shift"}.ID()}
	o.Send(commands.RegisterPerson{
		Options: o.admin, Number: "1080", GivenName: "Oda", FamilyName: "Lenz", Custom: domain.CustomValues{}.With("shift", "Early"),
		Placement:   commands.Placement{Entity: new("North Ltd"), Site: new("Kiel"), CostCentre: new("0410")},
		Particulars: commands.Particulars{Salutation: new("Ms"), Title: new("Dr."), BornOn: new("1985-02-03")},
	})
	o.Send(commands.CorrectDetails{Target: o.on(person), Particulars: commands.Particulars{BornOn: new("1990-03-01")}})
	o.Send(commands.ChangeContact{Target: o.on(person), Contact: commands.Contact{Phone: new("0228 4711"), PrivateEmail: new("ada@example.net")}})
	o.Send(commands.Transfer{Target: o.on(person), Placement: commands.Placement{Site: new("Kiel")}, On: "2024-03-01"})
	o.Send(commands.ChangeCustomFields{Target: o.on(person), Custom: domain.CustomValues{}.With("shift", "late")})
	o.Do(commands.ChangeField{FieldTarget: shift, Label: new("Rota"), Choices: &[]string{"Early", "Late", "Night"}})
	o.Do(commands.RetireField{FieldTarget: shift})
	o.Do(commands.ReinstateField{FieldTarget: shift})
}
