package domain_test

import (
	"fmt"
	"testing"

	"github.com/google/uuid"

	"domicile/domain"
)

func setPostal(to domain.Address, on, until string) step {
	return func(p *domain.Person, _ domain.History) error { return p.SetPostalAddress(to, day(on), day(until)) }
}

func endPostal(id ref, on string) step {
	return func(p *domain.Person, h domain.History) error { return p.EndPostalAddress(id(h), day(on)) }
}

func correctPostal(id ref, to domain.Address, from, until string) step {
	return func(p *domain.Person, h domain.History) error {
		return p.CorrectPostalAddress(domain.PostalAddress{ID: id(h), Address: to, From: day(from), Until: day(until)})
	}
}

var (
	retractPostal   = about((*domain.Person).RetractPostalAddress)
	reinstatePostal = about((*domain.Person).ReinstatePostalAddress)
)

func postal(version int) ref {
	return func(h domain.History) uuid.UUID {
		return h.Changes[version-1].Event.(domain.PostalAddressSet).PostalAddress
	}
}

func postalAddresses(p *domain.Person) (lines []string) {
	for _, a := range p.PostalAddresses() {
		lines = append(lines, fmt.Sprint(a.Address.City, " ", a.Period().First, " ", a.Period().Last))
	}
	return lines
}

func thenPostal(want ...string) outcome { return thenSeen(postalAddresses, want...) }

func TestPostalAddresses(t *testing.T) {
	home := given(registeredIn(bonn, ""))
	one := after(home, setPostal(kiel, "2026-01-01", ""))
	two := after(one, setPostal(graz, "2026-07-01", "2026-09-30"))
	correct := func(version int) offer { return offer{"correct-postal-address", postal(version)} }
	const kielOpen, kielCut, grazPlanned = "Kiel 2026-01-01 9999-12-31", "Kiel 2026-01-01 2026-06-30", "Graz 2026-07-01 2026-09-30"

	it(t, "is no move", home, setPostal(kiel, "2026-01-01", ""), thenPostal(kielOpen), thenMoves())
	it(t, "a later one ends it for good", one, setPostal(graz, "2026-07-01", "2026-09-30"), thenPostal(kielCut, grazPlanned))
	it(t, "a back-dated one runs until the next", one, setPostal(ulm, "2025-01-01", ""), thenPostal("Ulm 2025-01-01 2025-12-31", kielOpen))
	it(t, "its last day cannot lie within the next", one, setPostal(ulm, "2025-01-01", "2026-01-01"), thenRefused("until", "postal.overlaps", correct(2)))
	it(t, "nor before its first", home, setPostal(ulm, "2025-01-02", "2025-01-01"), thenRefused("until", "postal.ends_before_start", nothing))
	it(t, "two cannot begin on one day", one, setPostal(ulm, "2026-01-01", ""), thenRefused("on", "postal.day_taken", correct(2)))
	it(t, "the same address is no news", one, setPostal(kiel, "2026-02-01", ""), thenRefused("street", "postal.same_address", correct(2)))

	it(t, "ending picks the one of that day", two, endPostal(original, "2026-01-01"), thenPostal("Kiel 2026-01-01 2026-01-01", grazPlanned))
	it(t, "a planned end comes forward", two, endPostal(original, "2026-08-31"), thenPostal(kielCut, "Graz 2026-07-01 2026-08-31"))
	it(t, "but is not put off", two, endPostal(postal(3), "2026-10-31"), thenRefused("on", "postal.ended", correct(3)))
	it(t, "nothing ends on a day without one", two, endPostal(original, "2026-10-01"), thenRefused("on", "postal.none", nothing))
	it(t, "undoing an early end brings back the planned one", after(two, endPostal(original, "2026-08-31")), undo(4), thenPostal(kielCut, grazPlanned))

	it(t, "a correction is none of the reports'", one, correctPostal(postal(2), ulm, "2026-02-01", ""), thenPostal("Ulm 2026-02-01 9999-12-31"), thenCorrections())
	it(t, "a correction can remove the last day", two, correctPostal(postal(3), graz, "2026-07-01", ""), thenPostal(kielCut, "Graz 2026-07-01 9999-12-31"))
	it(t, "a first day cannot pass the last", two, correctPostal(postal(3), graz, "2026-10-01", "2026-09-30"), thenRefused("until", "postal.ends_before_start", nothing))
	it(t, "a correction must change something", one, correctPostal(postal(2), kiel, "2026-01-01", ""), thenUnchanged)
	it(t, "a correction is undone", after(one, correctPostal(postal(2), ulm, "2026-02-01", "2026-03-01")), undo(3), thenPostal(kielOpen))

	it(t, "the one before runs on after a retraction", two, retractPostal(postal(3)), thenPostal(kielOpen))
	it(t, "it is reinstated", after(two, retractPostal(postal(3))), reinstatePostal(postal(3)), thenPostal(kielCut, grazPlanned))
	it(t, "unless its day is taken", after(after(one, undo(2)), setPostal(ulm, "2026-01-01", "")), reinstatePostal(postal(2)),
		thenRefused("", "postal.day_taken", correct(4)))
	it(t, "it is blanked", two, about((*domain.Person).RedactAddress)(postal(3)), thenPostal(kielOpen))
}
