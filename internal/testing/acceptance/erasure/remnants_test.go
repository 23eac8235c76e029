package erasure_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/erasure"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

func (o *office) preview(person uuid.UUID) erasure.Extent {
	o.t.Helper()
	extent, err := o.Commands.PreviewErasure(o.t.Context(), o.admin, commands.ErasePerson{Target: o.on(person, "")})
	apptest.Must(o.t, err)
	return extent
}

func TestAPreviewListsEveryTextThatStays(t *testing.T) {
	o := open(t)
	lodging := func(extra string) commands.Address {
		address := apptest.Kiel
		address.Extra = extra
		return address
	}
	register := func(c commands.RegisterPerson) uuid.UUID { return o.Send(c).Person }
	gone := register(commands.RegisterPerson{Number: "1", GivenName: "Jürgen", FamilyName: "Berg", Email: "bergs@example.org", Address: lodging("Haus Berg")})
	ben := register(commands.RegisterPerson{Number: "2", FamilyName: "Ostrow", Department: "Team Juergen Berg", Address: lodging("c/o J. Berg")})
	o.Send(commands.CorrectAddress{Target: o.on(ben, "Left Jürgen Berg"), Residence: o.Person(ben).Timeline()[0].ID.String(), Address: lodging("")})
	o.remark(ben, "Herrn Bergs Nachfolger")
	wife := register(commands.RegisterPerson{Number: "3", GivenName: "Eva", FamilyName: "Berg", Email: "BERGS@example.org", Address: lodging("c/o Jürgen Berg")})
	o.remark(wife, "Frau Berg called")
	held := register(commands.RegisterPerson{Number: "4", FamilyName: "Moss", Address: commands.Address{Street: "Am Berg 3", PostalCode: "24103", City: "Kiel", Country: "DE"}})
	o.remark(held, "Witness: Jürgen Berg")
	o.Do(commands.PlaceHold{HoldTarget: commands.HoldTarget{Person: held, Options: commands.Options{Reason: "Case 17"}}})
	o.Do(commands.Invite{UserName: "jb", FullName: "Jürgen Berg", Role: "viewer"})
	o.Send(commands.RetractRegistration{Target: o.on(register(commands.RegisterPerson{Number: "5", GivenName: "Jurgen", FamilyName: "Berg"}), "")})

	var got []string
	for _, r := range o.preview(gone).Remnants {
		got = append(got, fmt.Sprintf("%s%s %s %s held=%t", r.Number, r.Account, r.Field, r.Text, r.Held))
	}

	want := []string{
		"5 name Jurgen Berg held=false",
		"2 department Team Juergen Berg held=false",
		"3 email BERGS@example.org held=false",
		"4 reason Witness: Jürgen Berg held=true",
		"3 address c/o Jürgen Berg held=false",
		"jb name Jürgen Berg held=false",
		"2 reason Herrn Bergs Nachfolger held=false",
		"2 address c/o J. Berg held=false",
	}
	if diff := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare)); diff != "" {
		t.Errorf("what stays (-want +got):\n%s", diff)
	}
}

func TestAPreviewListsTheSurestRemnantsFirstAndSaysThatThereAreMore(t *testing.T) {
	o := open(t)
	var lodgers strings.Builder
	for n := range erasure.MaxRemnants {
		fmt.Fprintf(&lodgers, "Jo Lodger%d,Weg %[1]d,c/o Quaxel,53111,Bonn,DE\n", n)
	}
	o.Import("Name,Street,Extra,Postcode,City,Country\n"+lodgers.String()+"Ben Ostrow,Weg 0,c/o Zyprian Quaxel,53111,Bonn,DE\n", importer.Answers{})

	got := o.preview(o.Register("Zyprian", "Quaxel", apptest.Ulm).Person)

	if len(got.Remnants) != erasure.MaxRemnants || !got.MoreRemnants || got.Remnants[0].Name.Family != "Ostrow" {
		t.Errorf("the preview lists %d, more: %t, beginning with %+v", len(got.Remnants), got.MoreRemnants, got.Remnants[:min(1, len(got.Remnants))])
	}
}
