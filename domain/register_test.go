package domain_test

import "testing"

func TestRegister(t *testing.T) {
	t.Parallel()
	it(t, "without an address or dates", given(), registered,
		thenIdentity("7", "ada@example.org"), thenTimeline(), thenPhases("Brandt Sales employed"))
	it(t, "an address with no first day has held all along", given(), registeredIn(bonn, ""),
		thenTimeline("Bonn"), thenMoves())
	it(t, "a first address is no move, even with a day", given(), registeredIn(bonn, "2020-01-01"),
		thenTimeline("2020-01-01 Bonn"), thenMoves())
	it(t, "someone is joining until they are hired", given(), hired("2026-08-01"),
		thenPhases("Brandt Sales joining", "2026-08-01 Brandt Sales employed"))
	it(t, "only once", given(registered), registered,
		thenRefused("", "person.registered", nothing))
}

func TestRetractRegistration(t *testing.T) {
	t.Parallel()
	thenRetracted := thenRefused("", "person.retracted", offer{command: "reinstate-registration"})
	retracted := given(registeredIn(bonn, ""), retractRegistration)

	it(t, "takes the person off the lists", given(registered), retractRegistration, thenIdentity())
	it(t, "only once", retracted, retractRegistration, thenRetracted)
	it(t, "reinstating brings them back as they were", retracted, reinstateRegistration,
		thenIdentity("7", "ada@example.org"), thenTimeline("Bonn"))
	it(t, "a listed person cannot be reinstated", given(registered), reinstateRegistration, thenUnchanged)

	for name, change := range map[string]step{
		"move": move(kiel, "2026-01-01"), "correction": correctAddress(item(1), kiel), "retraction": retractMove(item(1)),
		"renaming": rename(item(1), beuel, "2026-01-01"), "name": changeName("Celik", "2026-01-01"),
		"transfer": transfer("Legal", "2026-01-01"), "e-mail": changeEmail(""), "number": changeNumber("8"),
		"leaving": leave("2026-01-01"),
	} {
		it(t, "no "+name+" is recorded meanwhile", retracted, change, thenRetracted)
	}
}
