package commands_test

import (
	"testing"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/testing/apptest"
)

func TestAnAddressIsStoredAsItsPostWantsIt(t *testing.T) {
	a := open(t)
	for typed, postcode := range map[commands.Address]string{
		{Street: "Weg 1", PostalCode: "D-24103", City: "Kiel", Country: "DE"}:       "24103",
		{Street: "3 Mill Lane", PostalCode: "ls14ap", City: "Leeds", Country: "GB"}: "LS1 4AP",
		{Street: "8 Orchid Road", PostalCode: "546080", Country: "SG"}:              "546080",
		{Street: "18 Lantern Road", Region: "Kowloon", Country: "HK"}:               "",
		{Street: "Villa 4, Palm Street", Region: "Dubai", Country: "AE"}:            "",
	} {
		want := domain.Address(typed)
		want.PostalCode = postcode
		if got := a.Person(apptest.After(a.Register("", typed.Country, typed)).Person).Timeline().AddressOn(a.Today()); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAStoredPostcodeThatIsTypedAgainIsNoChange(t *testing.T) {
	a := open(t)
	target := apptest.After(a.Register("", "Quill", apptest.Kiel))
	// As an earlier version stored it.
	a.Exec(`ALTER TABLE events DISABLE TRIGGER USER; UPDATE events SET data = replace(data::text, '"24103"', '"D-24103"')::jsonb`)
	typed := apptest.Kiel
	typed.Street, typed.PostalCode = "Hafenstraße 3", "d-24103"

	a.Send(commands.CorrectAddress{Target: target, Residence: a.Person(target.Person).Timeline()[0].ID.String(), Address: typed})

	if got := a.Person(target.Person).Timeline().AddressOn(a.Today()); got.Street != typed.Street || got.PostalCode != "D-24103" {
		t.Errorf("got %+v", got)
	}
}
