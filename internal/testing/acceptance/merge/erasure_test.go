package merge_test

import (
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

var ofSecond = []string{"Zwirnmacher", "Hafenstra", "Fördeufer", "Murgasse", "zwirn@example.org", "N-200200", "0431 998877"}

// pair has been handed over before and after its merge. The second record has an account, a request and a renamed address.
func (o office) pair() (a, b uuid.UUID) {
	a, b = o.register("N-100100", "Quillfeather", apptest.Bonn, ""), o.register("N-200200", "Zwirnmacher", apptest.Kiel, "2020-01-01")
	renamed := apptest.Kiel
	renamed.Street = "Fördeufer 2"
	o.Send(commands.RenameAddress{Target: o.on(b), Residence: o.Person(b).Timeline()[0].ID.String(), Address: renamed, On: "2022-01-01"})
	o.Send(commands.SetPostalAddress{Target: o.on(b), Address: apptest.Graz, On: "2026-01-01"})
	o.Send(commands.ChangeEmail{Target: o.on(b), Email: "zwirn@example.org"})
	o.Send(commands.ChangeContact{Target: o.on(b), Contact: commands.Contact{Phone: new("0431 998877")}})
	o.ask(b, o.invite("zwirnmacher", "employee", "N-200200"), apptest.Ulm)
	o.handOver("2026-04-30")
	o.Send(o.merging(a, b))
	o.handOver("2026-05-31")
	o.CatchUp()
	return a, b
}

func TestADumpHoldsNothingOfEitherRecordOfAnErasedPerson(t *testing.T) {
	t.Parallel()
	for name, erase := range map[string]func(o office, a, b uuid.UUID){
		"the survivor": func(o office, a, _ uuid.UUID) { o.Send(commands.ErasePerson{Target: o.on(a)}) },
		"the other":    func(o office, _, b uuid.UUID) { o.Send(commands.ErasePerson{Target: o.on(b)}) },
		"retention": func(o office, a, _ uuid.UUID) {
			left := o.Send(commands.EndEmployment{Target: o.on(a), On: "2010-01-01"})
			o.Do(commands.SetRetention{Years: "10"})
			_, err := o.Commands.EraseLeavers(o.t.Context(), commands.EraseLeavers{People: []commands.Leaver{{Person: a, Version: left.Version}}})
			apptest.Must(o.t, err)
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := open(t)
			a, b := o.pair()
			erase(o, a, b)
			o.dumpLacks(append([]string{"Quillfeather", "Lindenweg", "N-100100", "Am Münster"}, ofSecond...)...)
		})
	}
}

func TestErasureAfterAMistakenMergeTakesTheCopiesAndLeavesTheOtherPerson(t *testing.T) {
	t.Parallel()
	t.Run("the one who was merged away", func(t *testing.T) {
		o := open(t)
		a, b := o.pair()
		o.Send(commands.ChangeEmail{Target: o.on(a), Email: "quill@example.org"})
		o.Send(o.undoing(a, "EmailChanged")) // which repeats the other's address
		o.Send(o.undoing(a, "PersonMerged"))
		o.Send(commands.ErasePerson{Target: o.on(b)})
		o.dumpLacks(ofSecond...)
		o.has("N-100100 Quillfeather  Bonn", `SELECT concat_ws(' ', number, family_name, email, city) FROM employees JOIN residences USING (person_id) GROUP BY 1`)
	})
	t.Run("the survivor", func(t *testing.T) {
		o := open(t)
		a, _ := o.pair()
		o.Send(o.undoing(a, "PersonMerged"))
		o.Send(commands.ErasePerson{Target: o.on(a)})
		o.dumpLacks("Quillfeather", "Lindenweg", "N-100100")
		o.has("N-200200:open", requests)
		o.has("zwirnmacher:N-200200", accounts)
	})
}

func TestBlankingAnAddressReachesBothRecords(t *testing.T) {
	t.Parallel()
	t.Run("a copy", func(t *testing.T) {
		o := open(t)
		a, b := o.pair()
		kiel := o.Person(a).Timeline()[1]
		o.Send(commands.RetractRenaming{Target: o.on(a), Renaming: kiel.Wordings[1].ID.String()})
		o.Send(commands.RedactAddress{Target: o.on(a), Residence: kiel.ID.String()})
		o.Send(commands.RedactAddress{Target: o.on(b), PostalAddress: o.Person(b).PostalAddresses()[0].ID.String()})
		o.dumpLacks("Hafenstra", "Fördeufer", "Murgasse")
		o.Send(o.undoing(b, "MergedAway"))
		o.has("Bonn", `SELECT city FROM residences`)
	})
	t.Run("one that both had", func(t *testing.T) {
		o := open(t)
		a, b := o.register("1", "Quill", apptest.Bonn, ""), o.register("2", "Quill", bonnInShort, "2020-01-01")
		o.Send(o.merging(a, b))
		o.Send(commands.RedactAddress{Target: o.on(a), Residence: o.Person(a).Timeline()[0].ID.String()})
		o.dumpLacks("Lindenweg", "Linden-Weg")
	})
	t.Run("after an undo", func(t *testing.T) {
		o := open(t)
		a, b := o.pair()
		o.Send(o.undoing(a, "PersonMerged"))
		o.Send(commands.RedactAddress{Target: o.on(a), PostalAddress: o.Person(b).PostalAddresses()[0].ID.String()})
		o.has("Graz", `SELECT city FROM postal_addresses`) // it is right in their own record
		o.Send(commands.RedactAddress{Target: o.on(b), Residence: o.Person(b).Timeline()[0].ID.String()})
		o.dumpLacks("Hafenstra", "Fördeufer")
	})
}
