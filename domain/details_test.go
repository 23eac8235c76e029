package domain_test

import (
	"testing"

	"domicile/domain"
)

func TestChangeName(t *testing.T) {
	t.Parallel()
	changed := given(registered, changeName("Celik", "2026-01-01"))
	retracted := after(changed, retractNameChange(item(2)))

	it(t, "a late change slots in", changed, changeName("Dahl", "2025-01-01"),
		thenPhases("Brandt Sales employed", "2025-01-01 Dahl Sales employed", "2026-01-01 Celik Sales employed"))
	it(t, "to the name of that day", changed, changeName("Celik", "2026-02-01"), thenUnchanged)
	it(t, "twice on one day", changed, changeName("Dahl", "2026-01-01"),
		thenRefused("on", "change.day_taken", offer{"retract-name-change", item(2)}))
	it(t, "retracting lets the old name run on", changed, retractNameChange(item(2)), thenPhases("Brandt Sales employed"))
	it(t, "only once", retracted, retractNameChange(item(2)), thenUnknownItem)
	it(t, "the first name cannot be retracted", changed, retractNameChange(original), thenUnknownItem)
	it(t, "reinstating puts it back", retracted, reinstateNameChange(item(2)),
		thenPhases("Brandt Sales employed", "2026-01-01 Celik Sales employed"))
	it(t, "unless it is there", changed, reinstateNameChange(item(2)), thenUnknownItem)
	it(t, "or its day is taken", after(retracted, changeName("Dahl", "2026-01-01")), reinstateNameChange(item(2)),
		thenRefused("", "change.day_taken", offer{"retract-name-change", item(4)}))
}

func TestTransfer(t *testing.T) {
	t.Parallel()
	transferred := given(registered, transfer("Legal", "2027-01-01"))
	retracted := after(transferred, retractTransfer(item(2)))

	it(t, "shares a phase with a new name on its day", transferred, changeName("Celik", "2027-01-01"),
		thenPhases("Brandt Sales employed", "2027-01-01 Celik Legal employed"))
	it(t, "to the department of that day", transferred, transfer("Sales", "2026-01-01"), thenUnchanged)
	it(t, "twice on one day", transferred, transfer("Stores", "2027-01-01"),
		thenRefused("on", "change.day_taken", offer{"retract-transfer", item(2)}))
	it(t, "retracting lets the old department run on", transferred, retractTransfer(item(2)), thenPhases("Brandt Sales employed"))
	it(t, "the first department cannot be retracted", transferred, retractTransfer(original), thenUnknownItem)
	it(t, "reinstating puts it back", retracted, reinstateTransfer(item(2)),
		thenPhases("Brandt Sales employed", "2027-01-01 Brandt Legal employed"))
	it(t, "unless it is unknown", retracted, reinstateTransfer(stranger), thenUnknownItem)
	it(t, "or its day is taken", after(retracted, transfer("Stores", "2027-01-01")), reinstateTransfer(item(2)),
		thenRefused("", "change.day_taken", offer{"retract-transfer", item(4)}))
}

func TestChangeNumberAndEmail(t *testing.T) {
	t.Parallel()
	it(t, "the former number stays", given(registered), changeNumber("8"), thenIdentity("8", "7", ada.Email))
	it(t, "a number that comes back is no longer former", given(registered, changeNumber("8")), changeNumber("7"),
		thenIdentity("7", "8", ada.Email))
	it(t, "another letter case is the same number", given(registered, changeNumber("a8")), changeNumber("A8"),
		thenIdentity("A8", "7", ada.Email))
	it(t, "the same number", given(registered), changeNumber("7"), thenUnchanged)
	it(t, "an e-mail address can be removed", given(registered), changeEmail(""), thenIdentity("7", ""))
	it(t, "the same e-mail address", given(registered), changeEmail(ada.Email), thenUnchanged)
}

func TestCorrectDetails(t *testing.T) {
	t.Parallel()
	changed := given(registered, changeName("Celik", "2026-01-01"), transfer("Legal", "2026-01-01"))
	mend := func(d *domain.Details) { d.Name.Family, d.Assignment.Department = "Dahl", "Stores" }

	it(t, "mends what holds on the day", changed, correctDetails("2026-01-01", mend),
		thenPhases("Brandt Sales employed", "2026-01-01 Dahl Stores employed"))
	it(t, "also what held before", changed, correctDetails("2025-12-31", mend),
		thenPhases("Dahl Stores employed", "2026-01-01 Celik Legal employed"))
	it(t, "frees a mistyped number", changed, correctDetails("2026-01-01", func(d *domain.Details) { d.Number, d.Email = "8", "a@example.org" }),
		thenIdentity("8", "a@example.org"))
	it(t, "with nothing to mend", changed, correctDetails("2026-01-01", func(*domain.Details) {}), thenUnchanged)
}

func TestEmailDoubts(t *testing.T) {
	t.Parallel()
	for email, odd := range map[string]bool{
		"": false, "ada@example.org": false, "a.o'neill+hr@mail.example.org": false, "ada@bücher.example": false,
		"ada": true, "ada@example": true, "ada@@example.org": true, "a da@example.org": true,
		"ada.@example.org": true, "jürgen@example.org": true, "ada@example.org, bo@example.org": true,
	} {
		if doubts := domain.EmailDoubts(email); (len(doubts) > 0) != odd || odd && !doubts[0].Warning {
			t.Errorf("%q: got %v, want odd = %v", email, doubts, odd)
		}
	}
}
