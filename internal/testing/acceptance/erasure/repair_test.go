package erasure_test

import (
	"slices"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/importer"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

const (
	columns = "Personnel number,First name,Last name,Street,Postcode,City,Country\n"
	zyprian = "ZQ-90417,Zyprian,Quaxel,Erstlingsweg 1,Erstplz,Erstlingsstadt,DE\n"
	ben     = "8,Ben,Ostrow,Murgasse 4,8010,Graz,AT\n"
)

// repaired is all that [office.repairs] says of the residence, the reason included.
var repaired = []string{"Erstlings", "Erstplz", "Umtauf", "01999", "Flickgrund"}

func (o *office) repair(request repair.Request) uuid.UUID {
	o.t.Helper()
	result, err := o.Repairer.Run(o.t.Context(), request, repair.Options{Actor: o.admin, Reason: "Flickgrund"})
	apptest.Must(o.t, err)
	if result.Tally.Changed() == 0 {
		o.t.Fatalf("%+v changed nobody", request)
	}
	o.CatchUp()
	return result.Batch
}

// repairs puts one person's residence through each kind of repair, and returns them.
func (o *office) repairs() uuid.UUID {
	o.Import(columns+zyprian+ben, importer.Answers{})
	o.CatchUp()
	o.repair(repair.Correction{Fault: projections.DoubtfulPostcode, All: true, Value: "01999"})
	renaming := o.repair(repair.Rename{
		Place: repair.Place{Country: "DE", City: "Erstlingsstadt", Street: "Erstlingsweg"}, NewStreet: "Umtaufweg", On: "2026-07-01",
	})
	o.repair(repair.Undo{Batch: o.repair(repair.Undo{Batch: renaming})})
	o.repair(repair.Undo{Batch: o.Import(columns+"ZQ-90417,Zyprian,Quaxel,Erstlingsgasse 9,53111,Erstlingsstadt,DE\n", importer.Answers{Changes: importer.Correction}).Batch})
	o.holdsAll(repaired...)
	for _, value := range []string{"Erstplz", "Umtauf", "Erstlingsgasse"} {
		if !slices.Contains(o.InDump(value), "known_addresses: "+value) {
			o.t.Errorf("the past as it was known lacks %s", value)
		}
	}
	return o.numbered("ZQ-90417")
}

func TestADumpHoldsNothingOfARepairedPerson(t *testing.T) {
	o := open(t)
	person := o.repairs()

	o.Send(commands.ErasePerson{Target: o.on(person, "")})

	o.holdsNone(append([]string{"Zyprian", "Quaxel", "ZQ-90417"}, repaired...)...)
	o.holdsAll("Ostrow", "Murgasse")
	o.wantCount(0, "fingerprints of imports and repairs", `receipts JOIN events USING (position) WHERE fingerprint IS NOT NULL AND type = 'BatchStarted'`)
}

func TestADumpHoldsNothingOfARepairedAddress(t *testing.T) {
	o := open(t)
	person := o.repairs()

	o.Send(commands.RedactAddress{Target: o.on(person, ""), Residence: o.Person(person).Timeline()[0].ID.String()})

	o.holdsNone(repaired...)
	o.holdsAll("Quaxel", "Murgasse")
}

func TestErasureTakesWhatAnUndoneImportLeftOfThem(t *testing.T) {
	o := open(t)
	for _, row := range []string{
		zyprian,
		"ZQ-90417,Quaxel,Zyprian,Irrgangsweg 1,53111,Bonn,DE\n",  // the columns were swapped
		"ZQ-90417,Zyprain,Quaxle,Erstlingsweg 1,53111,Bonn,DE\n", // the name was mistyped
		"ZQ-00000,Zyprian,QUAXEL,Erstlingsweg 1,53111,Bonn,DE\n", // the number was wrong
	} {
		o.repair(repair.Undo{Batch: o.Import(columns+row+ben, importer.Answers{}).Batch})
	}
	o.Import(columns+zyprian+ben, importer.Answers{})
	erase := commands.ErasePerson{Target: o.on(o.numbered("ZQ-90417"), "")}
	if extent, err := o.Commands.PreviewErasure(t.Context(), o.admin, erase); err != nil || extent.Doubles != 4 {
		t.Errorf("the preview says %+v, error %v", extent, err)
	}

	if receipt := o.Send(erase); receipt.Person != erase.Person {
		t.Errorf("the receipt names %s, want %s", receipt.Person, erase.Person)
	}

	o.holdsNone("Zypr", "Quax", "ZQ-90417", "ZQ-00000", "Erstlings", "Erstplz", "Irrgangs")
	o.wantCount(5, "registrations of the colleague", `events WHERE type = 'PersonRegistered' AND data IS NOT NULL`)
}

func TestErasureLeavesOtherRegistrations(t *testing.T) {
	o := open(t)
	register := func(number, given string, address commands.Address) commands.Receipt {
		return o.Send(commands.RegisterPerson{
			Options: commands.Options{AcceptWarnings: true}, Number: number, GivenName: given, FamilyName: "Quaxel", Address: address,
		})
	}
	retracted := func(r commands.Receipt) uuid.UUID {
		return o.Send(commands.RetractRegistration{Target: apptest.After(r)}).Person
	}
	others := map[string]uuid.UUID{
		"an earlier holder of the number": retracted(register("1", "Ada", apptest.Kiel)),
		"a namesake":                      retracted(register("2", "Zyprian", apptest.Ulm)),
		"a relative in the same house":    retracted(register("3", "Eva", apptest.Bonn)),
		"a double under a hold":           retracted(register("1", "Zyprian", apptest.Bonn)),
		"a double who is on the lists":    o.Send(commands.ReinstateRegistration{Target: o.on(retracted(register("4", "Zyprian", apptest.Bonn)), "")}).Person,
	}
	o.Do(commands.PlaceHold{HoldTarget: commands.HoldTarget{Person: others["a double under a hold"], Options: commands.Options{Reason: "Case 17"}}})

	o.Send(commands.ErasePerson{Target: apptest.After(register("1", "Zyprian", apptest.Bonn))})

	for who, id := range others {
		if o.Person(id).Erased() {
			t.Errorf("%s was erased", who)
		}
	}
}
