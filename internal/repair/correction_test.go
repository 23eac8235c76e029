package repair_test

import (
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/repair"
	"domicile/projections"
)

const faulty = header + `1;A;Weg 1;1067;Dresden;DE
2;B;Weg 2;4109;Leipzig;DE
3;C;Weg 3;none;Dresden;DE
4;D;4 Lake St;60601;Chicago;US
5;E;5 Lake St;6060-1;Chicago;US
`

func (r register) wordings(numbers ...string) (ids []uuid.UUID) {
	for _, number := range numbers {
		ids = append(ids, r.Person(r.target(number).Person).Timeline()[0].ID)
	}
	return ids
}

func TestFindingsThatShareAFaultAreCorrectedTogether(t *testing.T) {
	r := open(t)
	r.Import(faulty, plainly)
	r.CatchUp()
	const postcode, region = projections.DoubtfulPostcode, projections.DoubtfulRegion
	var none repair.Options

	r.refuses(repair.Correction{Fault: postcode, All: true, Value: "01069"}, none, "value correction.countries")
	r.refuses(repair.Correction{Fault: region}, none, "correction.selection", "value correction.region")
	r.refuses(repair.Correction{Fault: postcode, Wordings: r.wordings("1"), Value: "01069 Dresden-Südvorstadt"}, none, "value text.too_long")
	r.run(repair.Correction{Fault: postcode, All: true}, none, counts{Changed: 2, Unchanged: 2})
	r.CatchUp()
	r.run(repair.Correction{Fault: postcode, Wordings: r.wordings("1", "3"), Value: "01069"}, none, counts{Changed: 1, Unchanged: 1})
	r.CatchUp()
	regions := r.run(repair.Correction{Fault: region, Wordings: r.wordings("4"), Value: "IL"}, none, counts{Changed: 1})

	equal(t, []string{
		"1 Weg 1, 01067 Dresden", "2 Weg 2, 04109 Leipzig", "3 Weg 3, 01069 Dresden", "4 4 Lake St, 60601 Chicago IL", "5 5 Lake St, 6060-1 Chicago",
	}, r.addresses())
	r.undo(regions, counts{Changed: 1})
}

func TestACorrectionTrustsNoReportThatIsBehind(t *testing.T) {
	r := open(t)
	r.Import(faulty, plainly)
	r.CatchUp()
	r.Send(commands.CorrectAddress{
		Target: r.target("1"), Wording: r.wordings("1")[0].String(),
		Address: commands.Address{Street: "Weg 1", PostalCode: "01097", City: "Dresden", Country: "DE"},
	})
	r.Send(commands.ErasePerson{Target: r.target("2")})

	r.run(repair.Correction{Fault: projections.DoubtfulPostcode, All: true, Country: "DE", Value: "01069"}, repair.Options{}, counts{Changed: 1, Unchanged: 1})

	equal(t, "1 Weg 1, 01097 Dresden", r.addresses()[0])
}
