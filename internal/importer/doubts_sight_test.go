package importer_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/access"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

func TestNoQuestionNamesAStrangerOrConfirmsAWithheldAddress(t *testing.T) {
	r := open(t)
	r.imports("number,name,born_on,department,street,postal_code,city,country,protected\n"+
		"1,Pia Pruitt,1980-03-14,Legal,Hafenstraße 4,24103,Kiel,DE,yes\n2,Ada Quill,,Sales,,,,,\n", plainly, outcome{Registered: 2})
	r.CatchUp()
	facts := account.ScopeFacts()
	department := facts[slices.IndexFunc(facts, func(f domain.Fact) bool { return f.Name == "department" })]

	const byAddress, byKeyOfAddress, byBirth = "Pia,Pruit,", "Spia,Spruitt,1980-03-14", "Pia,Pruit,1980-03-14"
	for who, c := range map[string]struct {
		access account.Access
		asked  []string
	}{
		"with every right":   {account.Access{Protected: true}, []string{byAddress, byKeyOfAddress, byBirth}},
		"without that right": {account.Access{}, []string{byBirth}},
		"with another scope": {account.Access{Protected: true, Scope: account.Scope{}.With(department, "Sales")}, nil},
	} {
		ctx := access.With(t.Context(), access.Of(uuid.New(), c.access, r.Today()))
		for _, typed := range []string{byAddress, byKeyOfAddress, byBirth} {
			file := read(t, "given_name,family_name,born_on,department,street,postal_code,city,country\n"+typed+",Sales,Hafenstraße 4,24103,Kiel,DE\n")
			var inFile bool
			_, err := r.Importer.Walk(ctx, file, importer.Options{Asks: true}, func(row *importer.Row) error { inFile = row.AsksIdentity; return nil })
			apptest.Must(t, err)

			v := strings.Split(typed, ",")
			form := commands.RegisterPerson{GivenName: v[0], FamilyName: v[1], Department: "Sales"}
			form.BornOn, form.Asks = &v[2], true
			form.Address = commands.Address{Street: "Hafenstraße 4", PostalCode: "24103", City: "Kiel", Country: "DE"}
			saved, err := r.Commands.Send(ctx, form)
			refusal, _ := errors.AsType[domain.Refusal](err)
			inForm := slices.ContainsFunc(refusal, func(p domain.Problem) bool { return strings.HasPrefix(p.Code, "double.") })
			if !inForm {
				apptest.Must(t, err)
				r.Send(commands.RetractRegistration{Target: apptest.After(saved)})
			}
			if want := slices.Contains(c.asked, typed); inFile != want || inForm != want {
				t.Errorf("%s, %s: the import asks %t and the form %t, want %t", who, typed, inFile, inForm, want)
			}
		}
	}
}
