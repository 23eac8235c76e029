package repair_test

import (
	"testing"

	"domicile/internal/repair"
	"domicile/projections"
)

const spellings = header + `1;A;Weg 1;80331;Muenchen;DE
2;B;Weg 2;80469;Muenchen;DE
3;C;Weg 3;81667;MÜNCHEN;DE
4;D;Weg 4;80331;München;DE
5;E;Weg 5;50667;Köln;DE
6;F;Weg 6;50667;koeln;DE
`

func TestTheSpellingsOfACityAreUnited(t *testing.T) {
	r := open(t)
	r.Import(spellings, plainly)
	r.CatchUp()
	const kind = projections.CitySpelling
	var none repair.Options
	before := r.addresses()
	cities := func() []string { return r.Strings(`SELECT DISTINCT city FROM residences ORDER BY 1`) }

	r.refuses(repair.Correction{Fault: kind, All: true, Value: "München"}, none, "value correction.other_city")
	r.refuses(repair.Correction{Fault: projections.StrayCity, All: true}, none, "kind correction.kind")
	united := r.run(repair.Correction{Fault: kind, All: true}, none, counts{Changed: 3})
	equal(t, []string{"Köln", "Muenchen"}, cities())
	r.run(repair.Correction{Fault: kind, All: true}, none, counts{Unchanged: 3}) // the report is behind
	r.undo(united, counts{Changed: 3})
	equal(t, before, r.addresses())

	r.CatchUp()
	r.run(repair.Correction{Fault: kind, Wordings: r.wordings("3"), Value: "München"}, none, counts{Changed: 3})
	equal(t, []string{"koeln", "Köln", "München"}, cities())
	equal(t, 0, r.Count(`SELECT count(*) FROM events WHERE type = 'PersonMoved'`))
}
