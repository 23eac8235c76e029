package domain_test

import "testing"

func TestRenameAddress(t *testing.T) {
	t.Parallel()
	inBonn := given(registeredIn(bonn, "2020-01-01"))
	renamed := after(inBonn, rename(item(1), beuel, "2024-01-01"))
	movedOn := after(inBonn, move(kiel, "2025-01-01"))

	it(t, "is no move", inBonn, rename(item(1), beuel, "2024-01-01"),
		thenTimeline("2020-01-01 Bonn", "2024-01-01 Beuel"), thenMoves())
	it(t, "a later move starts from the new wording", renamed, move(kiel, "2025-01-01"), thenMoves("2025-01-01 Beuel to Kiel"))
	it(t, "holds only while its residence lasts", renamed, move(kiel, "2023-01-01"),
		thenTimeline("2020-01-01 Bonn", "2023-01-01 Kiel"), thenMoves("2023-01-01 Bonn to Kiel"))
	it(t, "yields to a move on its own day", renamed, move(kiel, "2024-01-01"), thenMoves("2024-01-01 Bonn to Kiel"))
	it(t, "holds again when the residence lasts again", after(renamed, move(kiel, "2023-01-01")), retractMove(item(3)),
		thenTimeline("2020-01-01 Bonn", "2024-01-01 Beuel"))
	it(t, "holds from the start if the residence began after it", renamed, correctMoveDate(item(1), "2025-01-01"),
		thenTimeline("2025-01-01 Beuel"))
	it(t, "goes with its residence", renamed, retractMove(item(1)), thenTimeline())
	it(t, "can be corrected by itself", renamed, correctAddress(item(2), ulm),
		thenTimeline("2020-01-01 Bonn", "2024-01-01 Ulm"), thenCorrections("DE"))
	it(t, "outlives a correction of the first wording", renamed, correctAddress(item(1), ulm),
		thenTimeline("2020-01-01 Ulm", "2024-01-01 Beuel"))

	it(t, "not before the residence", inBonn, rename(item(1), beuel, "2019-12-31"), thenRefused("on", "rename.outside", nothing))
	it(t, "not after it", movedOn, rename(item(1), beuel, "2025-01-01"), thenRefused("on", "rename.outside", nothing))
	it(t, "not on its first day", inBonn, rename(item(1), beuel, "2020-01-01"),
		thenRefused("on", "rename.first_day", offer{"correct-address", item(1)}))
	it(t, "not into another country", inBonn, rename(item(1), graz, "2024-01-01"),
		thenRefused("country", "rename.country", offer{command: "move"}))
	it(t, "not to the same wording", renamed, rename(item(1), beuel, "2025-01-01"), thenUnchanged)
	it(t, "not twice on one day", renamed, rename(item(1), ulm, "2024-01-01"),
		thenRefused("on", "change.day_taken", offer{"retract-renaming", item(2)}))
	it(t, "not of an unknown residence", inBonn, rename(stranger, beuel, "2024-01-01"), thenUnknownItem)
}

func TestRetractRenaming(t *testing.T) {
	t.Parallel()
	renamed := given(registeredIn(bonn, ""), rename(item(1), beuel, "2024-01-01"))
	retracted := after(renamed, retractRenaming(item(2)))

	it(t, "the old wording runs on", renamed, retractRenaming(item(2)), thenTimeline("Bonn"))
	it(t, "only once", retracted, retractRenaming(item(2)), thenUnknownItem)
	it(t, "the first wording is no renaming", renamed, retractRenaming(item(1)), thenUnknownItem)
	it(t, "not of a retracted residence", after(renamed, retractMove(item(1))), retractRenaming(item(2)), thenUnknownItem)
	it(t, "it can no longer be corrected", retracted, correctAddress(item(2), ulm), thenUnknownItem)
	it(t, "reinstating puts it back", retracted, reinstateRenaming(item(2)), thenTimeline("Bonn", "2024-01-01 Beuel"))
	it(t, "unless it is there", renamed, reinstateRenaming(item(2)), thenUnknownItem)
	it(t, "or its day is taken", after(retracted, rename(item(1), ulm, "2024-01-01")), reinstateRenaming(item(2)),
		thenRefused("", "change.day_taken", offer{"retract-renaming", item(4)}))
}
