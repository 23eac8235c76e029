package domain_test

import (
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/domain"
)

// edit changes what holds on a day, as a user does who leaves the other fields alone.
func edit(on string, change func(*domain.Details)) step {
	return func(p *domain.Person, _ domain.History) error {
		old := p.DetailsOn(day(on))
		to := old
		if change(&to); to.Name != old.Name {
			return p.ChangeName(to.Name, day(on))
		}
		return p.Transfer(to.Assignment, day(on))
	}
}

func givenName(to string) func(*domain.Details) { return func(d *domain.Details) { d.Name.Given = to } }
func familyName(to string) func(*domain.Details) {
	return func(d *domain.Details) { d.Name.Family = to }
}

func department(to string) func(*domain.Details) {
	return func(d *domain.Details) { d.Assignment.Department = to }
}

func paidWeekly(d *domain.Details) { d.Assignment.PayrollGroup = "Weekly" }

func thenFacts(want ...string) outcome {
	return thenSeen(func(p *domain.Person) (lines []string) {
		for _, phase := range p.Phases() {
			line := strings.Join([]string{phase.Period.First.String(), phase.Name.Full(), phase.Assignment.Department, phase.Assignment.PayrollGroup}, " ")
			lines = append(lines, strings.TrimSpace(strings.TrimPrefix(line, "0001-01-01")))
		}
		return lines
	}, want...)
}

func thenWordings(want ...string) outcome {
	return thenSeen(func(p *domain.Person) (lines []string) {
		for _, w := range p.Timeline()[0].Wordings {
			lines = append(lines, w.Address.Street+", "+w.Address.PostalCode)
		}
		return lines
	}, want...)
}

// stored appends events as the first release wrote them, with no list of what changed.
func stored(t *testing.T, h domain.History, events ...domain.Event) domain.History {
	t.Helper()
	for _, e := range events {
		version := len(h.Changes) + 1
		h.Changes = append(h.Changes, domain.Change{Version: version, Position: int64(100 + version), Event: e, RecordedOn: today})
	}
	return h
}

func then(t *testing.T, h *domain.History, when step, check outcome) {
	t.Helper()
	before := len(h.Changes)
	err := store(h, when)
	check(t, *h, len(h.Changes)-before, err)
}

func TestEachFactFollowsItsOwnDates(t *testing.T) {
	t.Parallel()
	planned := given(registered, edit("2027-03-01", department("Legal")))
	both := after(planned, edit("2027-01-01", paidWeekly))

	it(t, "a change holds past a later one of another fact", planned, edit("2027-01-01", paidWeekly),
		thenFacts("Ada Brandt Sales", "2027-01-01 Ada Brandt Sales Weekly", "2027-03-01 Ada Brandt Legal Weekly"))
	it(t, "and past an earlier one that is entered later", given(registered, edit("2027-03-01", givenName("Bo"))), edit("2027-02-01", familyName("Celik")),
		thenFacts("Ada Brandt Sales", "2027-02-01 Ada Celik Sales", "2027-03-01 Bo Celik Sales"))
	it(t, "a retracted change leaves nothing in a later one", after(planned, edit("2027-04-01", paidWeekly)), retractTransfer(item(2)),
		thenFacts("Ada Brandt Sales", "2027-04-01 Ada Brandt Sales Weekly"))
	it(t, "two facts can change on one day", planned, edit("2027-03-01", paidWeekly),
		thenFacts("Ada Brandt Sales", "2027-03-01 Ada Brandt Legal Weekly"))
	it(t, "one fact cannot, twice", after(planned, edit("2027-03-01", paidWeekly)), edit("2027-03-01", department("Stores")),
		thenRefused("on", "change.day_taken", offer{"retract-transfer", item(2)}))
	it(t, "a correction reaches each fact where it was entered", both,
		correctDetails("2027-06-01", func(d *domain.Details) { d.Assignment = domain.Assignment{Department: "Law", PayrollGroup: "Week"} }),
		thenFacts("Ada Brandt Sales", "2027-01-01 Ada Brandt Sales Week", "2027-03-01 Ada Brandt Law Week"))
	it(t, "but not a value that was entered a second time", after(planned, edit("2027-06-01", department("Sales"))),
		correctDetails("2027-06-01", department("Stores")),
		thenFacts("Ada Brandt Sales", "2027-03-01 Ada Brandt Legal", "2027-06-01 Ada Brandt Stores"))
	it(t, "two changes cannot leave no name", given(registered, edit("2027-03-01", givenName(""))), edit("2027-02-01", familyName("")),
		thenRefused("", "name.none_left", nothing))
}

func TestACorrectionMendsEveryWordingThatHasTheMistake(t *testing.T) {
	t.Parallel()
	at := func(street, postcode string) domain.Address {
		return domain.Address{Street: street, PostalCode: postcode, City: "Bonn", Country: "DE"}
	}
	typo := registeredIn(at("Rinweg 1", "53111"), "")
	newPostcode, newStreet := rename(item(1), at("Rinweg 1", "53225"), "2026-02-01"), rename(item(1), at("Neuweg 1", "53111"), "2026-03-01")

	it(t, "later ones", given(typo, newPostcode), correctAddress(item(1), at("Ringweg 1", "53111")), thenWordings("Ringweg 1, 53111", "Ringweg 1, 53225"))
	it(t, "earlier ones", given(typo, newPostcode), correctAddress(item(2), at("Ringweg 1", "53225")), thenWordings("Ringweg 1, 53111", "Ringweg 1, 53225"))
	it(t, "no others", given(typo, newPostcode), correctAddress(item(2), at("Rinweg 1", "53227")), thenWordings("Rinweg 1, 53111", "Rinweg 1, 53227"))
	it(t, "the house number of a renamed street", given(typo, newStreet), correctAddress(item(1), at("Ringweg 13", "53111")),
		thenWordings("Ringweg 13, 53111", "Neuweg 13, 53111"))
	it(t, "and its undo takes back all of them", given(typo, newStreet, correctAddress(item(2), at("Neuweg 13", "53111"))), undo(3),
		thenWordings("Rinweg 1, 53111", "Neuweg 1, 53111"))
	it(t, "but no more", given(typo, newStreet, correctAddress(item(2), at("Rinweg 1", "53111"))), undo(3),
		thenWordings("Rinweg 1, 53111", "Neuweg 1, 53111"))
	it(t, "a renaming holds past a later one of another part", given(typo, newStreet), newPostcode,
		thenWordings("Rinweg 1, 53111", "Rinweg 1, 53225", "Neuweg 1, 53225"))

	t.Run("a renaming of the first schema", func(t *testing.T) {
		h := historyOf(t, given(typo))
		h = stored(t, h, domain.AddressRenamed{Residence: item(1)(h), Renaming: uuid.Max, Address: at("Rinweg 1", "53225"), On: day("2026-02-01")})
		then(t, &h, correctAddress(item(1), at("Ringweg 1", "53113")), thenWordings("Ringweg 1, 53113", "Ringweg 1, 53225"))
		then(t, &h, undo(3), thenWordings("Rinweg 1, 53111", "Rinweg 1, 53225"))

		h = stored(t, h, domain.AddressCorrected{Residence: item(1)(h), Address: at("Ringweg 1", "53111")})
		then(t, &h, changeEmail(""), thenWordings("Ringweg 1, 53111", "Rinweg 1, 53225"))
		then(t, &h, undo(5), thenWordings("Rinweg 1, 53111", "Rinweg 1, 53225"))
	})
}

func TestEventsOfTheFirstSchemaHoldTheirWholeValue(t *testing.T) {
	t.Parallel()
	h := stored(t, historyOf(t, given(registered)),
		domain.PersonTransferred{Transfer: uuid.Max, Assignment: domain.Assignment{Department: "Legal"}, On: day("2027-03-01")},
		domain.NameChanged{NameChange: uuid.Max, Name: domain.Name{Given: "Ada", Family: "Celik"}, On: day("2027-03-01")})

	then(t, &h, edit("2027-01-01", paidWeekly), thenFacts("Ada Brandt Sales", "2027-01-01 Ada Brandt Sales Weekly", "2027-03-01 Ada Celik Legal"))
	// What they only repeated can still change on their day, and is mended with the value that it repeats.
	then(t, &h, edit("2027-03-01", paidWeekly), thenFacts("Ada Brandt Sales", "2027-01-01 Ada Brandt Sales Weekly", "2027-03-01 Ada Celik Legal Weekly"))
	then(t, &h, correctDetails("2026-01-01", givenName("Adah")),
		thenFacts("Adah Brandt Sales", "2027-01-01 Adah Brandt Sales Weekly", "2027-03-01 Adah Celik Legal Weekly"))
	then(t, &h, edit("2027-03-01", department("Stores")), thenRefused("on", "change.day_taken", offer{"retract-transfer", stranger}))
}
