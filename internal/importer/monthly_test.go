package importer_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

// standing is what the register says of a person on one day.
type standing struct {
	Given, Family, Department string
	Address                   domain.Address
	LeftOn                    civil.Date
}

func standingOn(p *domain.Person, day civil.Date) standing {
	d := p.DetailsOn(day)
	return standing{d.Name.Given, d.Name.Family, d.Assignment.Department, p.Timeline().AddressOn(day), p.Employments()[0].LeftOn}
}

// after applies what a preview shows to one day: a real change holds from its day on, and a correction wherever the wrong value held.
func (s standing) after(d *importer.Difference, day civil.Date) standing {
	if !d.Stored() || day.Before(d.On) {
		return s
	}
	show := func(value *string, old, now string) {
		if now != "" && (d.Fate == importer.Changed || *value == old) {
			*value = now
		}
	}
	show(&s.Given, d.Old.Name.Given, d.New.Name.Given)
	show(&s.Family, d.Old.Name.Family, d.New.Name.Family)
	show(&s.Department, d.Old.Assignment.Department, d.New.Assignment.Department)
	if d.Of == importer.OfAddress && (d.Fate == importer.Changed || s.Address == d.Old.Address) {
		s.Address = d.New.Address
	}
	if d.Of == "left_on" {
		s.LeftOn = d.New.LeftOn
	}
	return s
}

// Each month's rows have moves, slips, weddings, transfers and leavers at once, and the clerk answers at random.
func TestAMonthlyFileStoresJustWhatThePreviewShowed(t *testing.T) {
	const people = 40
	r, dice := open(t), rand.New(rand.NewPCG(14, 1))
	oneOf := func(values ...string) string { return values[dice.IntN(len(values))] }
	word := func() importer.Change {
		return importer.Change(oneOf("", "", "", "", "", "", "", "move", "correction", "leave"))
	}
	sometimes := func(value *string, others ...string) {
		if dice.IntN(3) == 0 {
			*value = oneOf(others...)
		}
	}
	var days []civil.Date
	for month := range 7 {
		days = append(days, apptest.Day("2026-01-01").AddMonths(month), apptest.Day("2025-12-31").AddMonths(month))
	}
	for i := range people {
		r.Send(commands.RegisterPerson{Number: fmt.Sprint(i + 1), GivenName: "Ada", FamilyName: "Okonte", Department: "Sales", Address: apptest.Bonn})
	}

	fates := map[string]bool{}
	for month, all := range []importer.Change{importer.Move, importer.AsProposed, importer.Move, importer.Correction, "", importer.AsProposed} {
		answers := importer.Answers{
			Changes: all, On: apptest.Day("2026-01-01").AddMonths(month), SkipInvalid: true, TakeFormer: month == 5, Choices: map[int]importer.Choice{},
		}
		var text strings.Builder
		text.WriteString("Number;First name;Last name;Department;Street;Postcode;City;Country;Left on\n")
		before := map[int]*domain.Person{}
		for i := range people {
			before[i+2] = r.Person(r.target(fmt.Sprint(i + 1)).Person)
			s, left := standingOn(before[i+2], r.Today()), ""
			home := s.Address.Street + ";" + s.Address.PostalCode + ";" + s.Address.City
			sometimes(&s.Given, "Ada", "Adah", "Ida")
			sometimes(&s.Family, "Okonte", "Okontee", "Reed", "Lind")
			sometimes(&s.Department, "Sales", "Legal", "Stores")
			sometimes(&home, "Hafenweg 4;24103;Kiel", "Hafnweg 4;24103;Kiel", "Am Münster 3;89073;Ulm", apptest.Bonn.Street+";53111;Bonn")
			sometimes(&home, s.Address.Street+"a;"+s.Address.PostalCode+";"+s.Address.City)
			sometimes(&left, "", "2026-09-30", "2026-12-31")
			fmt.Fprintf(&text, "%d;%s;%s;%s;%s;DE;%s\n", i+1, s.Given, s.Family, s.Department, home, left)
			answers.Choices[i+2] = importer.Choice{
				Change: importer.Change(oneOf("", "", "", string(word()))),
				Values: byValue{"address": word(), "given_name": word(), "family_name": word(), "department": word(), "left_on": word()},
			}
		}

		file, shown := read(t, text.String()), map[int]*importer.Row{}
		plan, err := r.Importer.Walk(t.Context(), file, importer.Options{Answers: answers}, func(row *importer.Row) error {
			shown[row.Number] = row
			return nil
		})
		apptest.Must(t, err)
		result, err := r.Importer.Run(t.Context(), file, importer.Options{Answers: answers, Previewed: &plan.Position})
		apptest.Must(t, err)
		equal(t, plan.Tally, result.Tally)

		for number, row := range shown {
			stored := r.Person(before[number].ID())
			for _, d := range row.Differences {
				fates[fmt.Sprint(d.Of, d.Fate)] = true
			}
			if row.Outcome == importer.Refused || row.Outcome == importer.Unchanged {
				equal(t, before[number].Version(), stored.Version())
				continue
			}
			for _, day := range days {
				want := standingOn(before[number], day)
				for _, d := range row.Differences {
					// An earlier time with the same value is another entry, which a correction does not reach.
					if d.Fate != importer.Mended || heldSince(before[number], d, day, days) {
						want = want.after(d, day)
					}
				}
				if got := standingOn(stored, day); got != want {
					t.Fatalf("month %d, row %d, on %s:\nshown  %+v\nstored %+v", month, number, day, want, got)
				}
			}
		}
	}
	for _, of := range []importer.Subject{"address", "given_name", "family_name", "department"} {
		for _, fate := range []importer.Fate{importer.Kept, importer.Doubted, importer.Changed, importer.Mended} {
			if !fates[fmt.Sprint(of, fate)] {
				t.Errorf("no %s had the fate %d", of, fate)
			}
		}
	}
	r.CompareWithReplay()
}

// heldSince reports whether a wrong name or department has held from a day until now. An address and a last day are mended whenever they held.
func heldSince(p *domain.Person, d *importer.Difference, day civil.Date, days []civil.Date) bool {
	if d.Of == importer.OfAddress || d.Of == "left_on" {
		return true
	}
	for _, later := range days {
		if s := standingOn(p, later); later.After(day) && s.after(d, later) == s {
			return false
		}
	}
	return true
}
