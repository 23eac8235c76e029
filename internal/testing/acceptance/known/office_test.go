package known_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	_ "pgregory.net/rapid" // for its seed

	"domicile/commands"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// office sends random commands. Its clock stands still, so events are only 1 µs apart.
type office struct {
	*apptest.App
	t      *testing.T
	dice   *rand.Rand
	people []uuid.UUID
}

func newOffice(t *testing.T, round int) *office {
	return &office{App: apptest.Open(t, apptest.On("2026-06-15")), t: t, dice: rand.New(rand.NewPCG(uint64(apptest.Seed()), uint64(round)))}
}

// The days are few and next to each other, so that changes meet and the edges of periods are looked at.
var days = []civil.Date{
	apptest.Day("2020-01-01"), apptest.Day("2026-02-28"), apptest.Day("2026-03-01"), apptest.Day("2026-03-02"),
	apptest.Day("2026-06-15"), apptest.Day("2026-08-31"), apptest.Day("2026-09-01"),
}

func pick[T any](o *office, from ...T) T { return from[o.dice.IntN(len(from))] }

func (o *office) anyCommand() commands.Command {
	day, name, department := pick(o, days...).String(), pick(o, "Adler", "Ärmel", "Quill", "Zander"), pick(o, "Sales", "Legal")
	address := pick(o, apptest.Bonn, apptest.Kiel, apptest.Ulm, apptest.Graz)
	number := strconv.Itoa(o.dice.IntN(30))
	if len(o.people) < 2 || len(o.people) < 5 && o.dice.IntN(8) == 0 {
		return commands.RegisterPerson{
			Number: number, FamilyName: name, Department: department, HiredOn: pick(o, "", day), Address: address, Since: pick(o, "", "", day),
		}
	}
	p := o.Person(pick(o, o.people...))
	on := o.target(p.ID())
	if !p.Listed() {
		return commands.ReinstateRegistration{Target: on}
	}
	move := commands.MovePerson{Target: on, Address: address, On: day}
	if len(p.Timeline()) == 0 {
		return move
	}
	home := pick(o, p.Timeline()...)
	renamed := home.Wordings[0].Address
	return pick[commands.Command](o, move, move, move,
		commands.CorrectAddress{Target: on, Wording: pick(o, home.Wordings...).ID.String(), Address: address},
		commands.CorrectMoveDate{Target: on, Residence: home.ID.String(), On: day},
		commands.RetractMove{Target: on, Residence: home.ID.String()},
		commands.RenameAddress{Target: on, Residence: home.ID.String(), On: day, Address: commands.Address{
			Street: "Neuer Weg " + number, PostalCode: renamed.PostalCode, City: renamed.City, Country: renamed.Country,
		}},
		commands.ChangeName{Target: on, FamilyName: name, On: day},
		commands.CorrectDetails{Target: on, FamilyName: &name},
		commands.Transfer{Target: on, Department: &department, On: day},
		commands.ChangeNumber{Target: on, Number: number},
		commands.ChangeEmail{Target: on, Email: number + "@example.org"},
		commands.EndEmployment{Target: on, On: day},
		commands.ResumeEmployment{Target: on, On: day},
		commands.RetractRegistration{Target: on},
		commands.Undo{Target: on, Change: p.Version()},
	)
}

func (o *office) anyQuery() projections.DirectoryQuery {
	query := projections.DirectoryQuery{
		On: pick(o, days...), Status: pick(o, projections.All, projections.All, projections.Current, projections.Left), Descending: pick(o, true, false),
		Sort: pick(o, projections.ByName, projections.ByNumber, projections.ByDepartment, projections.ByPostalCode, projections.ByCity, projections.BySince),
	}
	switch o.dice.IntN(5) {
	case 0, 1:
		query.Search = pick(o, "quill", "aermel", "bonn", "neuer weg", "1", "zan kiel", "?")
	case 2:
		query.Department, query.Country = pick(o, "", "Sales"), pick(o, "", "DE", "AT")
	}
	return query
}
