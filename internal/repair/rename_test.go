package repair_test

import (
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

var lindenweg = repair.Rename{Place: repair.Place{Country: "Germany", City: "bonn", Street: "Lindenweg"}, NewStreet: "Ahornallee", On: "1.7.2026"}

func TestARenamingReachesWhoeverLivesThereOnTheDayOrLater(t *testing.T) {
	r := open(t)
	r.Import(header+`1;Stays;LINDENWEG 7b;53111;Bonn;DE
2;Leaves before;Lindenweg 1;53111;Bonn;DE
3;Comes that day;Am Lindenweg 2;53111;Bonn;DE
4;Comes later;Lindenweg 2;24103;Kiel;DE
`, plainly)
	r.Send(commands.MovePerson{Target: r.target("2"), Address: apptest.Ulm, On: "2026-07-01"})
	r.Send(commands.MovePerson{Target: r.target("3"), Address: apptest.Bonn, On: "2026-07-01"})
	r.Send(commands.MovePerson{Target: r.target("4"), Address: apptest.Bonn, On: "2026-09-01"})
	before := r.addresses()

	renamed := r.run(lindenweg, repair.Options{}, counts{Changed: 3})

	equal(t, []string{
		"1 LINDENWEG 7b, 53111 Bonn", "1 2026-07-01 Ahornallee 7b, 53111 Bonn",
		"2 Lindenweg 1, 53111 Bonn", "2 2026-07-01 Am Münster 3, 89073 Ulm",
		"3 Am Lindenweg 2, 53111 Bonn", "3 2026-07-01 Ahornallee 1, 53111 Bonn",
		"4 Lindenweg 2, 24103 Kiel", "4 2026-09-01 Ahornallee 1, 53111 Bonn",
	}, r.addresses())
	equal(t, 3, r.Count(`SELECT count(*) FROM residences WHERE is_move`))
	equal(t, 0, r.Count(`SELECT count(*) FROM events WHERE stream_kind = 'batch' AND data::text ~* 'linden|ahorn|bonn'`))
	r.run(lindenweg, repair.Options{}, counts{})
	r.undo(renamed, counts{Changed: 3})
	equal(t, before, r.addresses())
}

func TestAPostcodeAndACityAreRenamedTogether(t *testing.T) {
	r := open(t)
	r.Import(header+"1;A;Weg 1;50667;Köln;DE\n2;B;Gasse 2;50667;Koeln;DE\n3;C;Weg 3;50668;Köln;DE\n", plainly)

	r.run(repair.Rename{Place: repair.Place{Country: "DE", City: "Köln", PostalCode: "50667"}, NewPostalCode: "50660", NewCity: "Altstadt", On: "2026-01-01"},
		repair.Options{}, counts{Changed: 2})

	equal(t, []string{"Gasse 2", "Weg 1"}, r.Strings(`SELECT street FROM residences WHERE city = 'Altstadt' AND postal_code = '50660' ORDER BY 1`))
}

func TestOnlyThoseOfThePreviewAreRenamed(t *testing.T) {
	r := open(t)
	r.Register("Ada", "Quill", apptest.Bonn)
	out, changed := r.Register("Ben", "Ostrow", apptest.Bonn), r.Register("Cleo", "Marsh", apptest.Bonn)
	seen, err := r.Repairer.Preview(t.Context(), lindenweg, repair.Options{})
	apptest.Must(t, err)
	r.Send(commands.ChangeEmail{Target: apptest.After(changed), Email: "cleo@example.org"})
	r.Register("Dan", "Roth", apptest.Bonn)

	r.run(lindenweg, repair.Options{Previewed: &seen.Position, LeaveOut: []uuid.UUID{out.Person}}, counts{Changed: 1, Unchanged: 1, LeftAlone: 2})
}

func TestARenamingNamesAllThatIsWrongWithIt(t *testing.T) {
	r := open(t)
	r.Register("Ada", "Quill", apptest.Bonn)

	r.refuses(repair.Rename{}, repair.Options{}, "country country.missing", "city city.missing", "new_street rename.nothing_new", "on date.missing")
	r.refuses(repair.Rename{Place: repair.Place{Country: "Atlantis", City: "Bonn"}, NewStreet: "Weg", On: "2099-01-01"}, repair.Options{},
		"country country.unknown", "street rename.which_street", "on date.too_late")
	r.refuses(repair.Rename{Place: lindenweg.Place, NewStreet: strings.Repeat("a", 201), NewPostalCode: strings.Repeat("1", 21), NewCity: "a\x00b", On: lindenweg.On},
		repair.Options{}, "new_street text.too_long", "new_postal_code text.too_long", "new_city text.unreadable")
	r.refuses(lindenweg, repair.Options{Reason: strings.Repeat("a", 501)}, "reason text.too_long")

	numbered := lindenweg
	numbered.NewStreet = "Ahornallee 5"
	plan, err := r.Repairer.Preview(t.Context(), numbered, repair.Options{})
	apptest.Must(t, err)
	equal(t, []domain.Problem{{Field: "new_street", Code: "rename.house_number", Value: "Ahornallee 5", Warning: true}}, plan.Rows[0].Problems)
	equal(t, repair.Changed, plan.Rows[0].Outcome)
}
