package domain_test

import (
	"fmt"
	"testing"

	"domicile/domain"
)

func TestMove(t *testing.T) {
	t.Parallel()
	moved := given(registeredIn(bonn, "2020-01-01"), move(kiel, "2026-04-01"))

	it(t, "a planned move waits for its day", moved, move(ulm, "2027-01-01"),
		thenTimeline("2020-01-01 Bonn", "2026-04-01 Kiel", "2027-01-01 Ulm"))
	it(t, "a late move slots in before a later one", moved, move(ulm, "2026-03-01"),
		thenMoves("2026-03-01 Bonn to Ulm", "2026-04-01 Ulm to Kiel"), thenCorrections())
	it(t, "a move before the first makes that one a move", moved, move(ulm, "2010-01-01"),
		thenMoves("2020-01-01 Ulm to Bonn", "2026-04-01 Bonn to Kiel"))
	it(t, "a residence can last one day, and one can move back", moved, move(bonn, "2026-04-02"),
		thenTimeline("2020-01-01 Bonn", "2026-04-01 Kiel", "2026-04-02 Bonn"))
	it(t, "a residence ends the day before the next", moved, move(ulm, "2028-03-01"),
		thenSeen(ends, "2026-03-31", "2028-02-29", "0000-00-00"))
	it(t, "a leaver can still move", given(registeredIn(bonn, ""), leave("2025-12-31")), move(kiel, "2026-01-01"),
		thenMoves("2026-01-01 Bonn to Kiel"))
	it(t, "two residences cannot start on one day", moved, move(ulm, "2026-04-01"),
		thenRefused("on", "move.day_taken", offer{"correct-address", item(2)}))
	it(t, "nobody moves to where they live that day", moved, move(kiel, "2026-05-01"),
		thenRefused("street", "move.same_address", offer{"correct-move-date", item(2)}))
	it(t, "nor to its new name", given(registeredIn(bonn, ""), rename(item(1), beuel, "2026-01-01")), move(beuel, "2026-02-01"),
		thenRefused("street", "move.same_address", offer{"correct-move-date", item(1)}))
	it(t, "a first address needs no day", given(registered), addFirstAddress(bonn), thenTimeline("Bonn"), thenMoves())
	it(t, "any other does", moved, addFirstAddress(ulm), thenRefused("on", "date.missing", nothing))
}

func ends(p *domain.Person) (days []string) {
	for _, r := range p.Timeline() {
		days = append(days, fmt.Sprint(r.Until))
	}
	return days
}

func TestMovesAroundAnUndatedResidence(t *testing.T) {
	t.Parallel()
	undated := registeredIn(bonn, "") // known to hold on 15 May 2026
	preceded := given(undated, moveBeforeFirst(kiel, "2010-01-01"))
	thenNoDayLeft := func(field string) outcome {
		return thenRefused(field, "move.first_taken", offer{"correct-move-date", item(1)})
	}

	it(t, "a move follows it, however early", given(undated), move(kiel, "1950-01-01"),
		thenTimeline("Bonn", "1950-01-01 Kiel"))
	it(t, "once preceded it counts from the day it was known to hold", given(undated), moveBeforeFirst(kiel, "2010-01-01"),
		thenTimeline("2010-01-01 Kiel", "2026-05-15 Bonn"), thenMoves(), thenSeen(ends, "0000-00-00", "0000-00-00"))
	it(t, "or from its last day, if a move followed earlier", preceded, move(ulm, "2020-01-01"),
		thenTimeline("2010-01-01 Kiel", "2019-12-31 Bonn", "2020-01-01 Ulm"), thenMoves("2020-01-01 Bonn to Ulm"))
	it(t, "a move before its predecessor precedes it too", after(preceded, move(ulm, "2005-01-01")), retractMove(item(2)),
		thenTimeline("2005-01-01 Ulm", "2026-05-15 Bonn"))
	it(t, "without its predecessor it has held all along again", preceded, retractMove(item(2)), thenTimeline("Bonn"))
	it(t, "its day makes it a move", preceded, correctMoveDate(item(1), "2015-01-01"), thenMoves("2015-01-01 Kiel to Bonn"))
	it(t, "what was said to precede it still does when its day is unknown again",
		given(undated, correctMoveDate(item(1), "2015-01-01"), moveBeforeFirst(kiel, "2010-01-01")), undo(2),
		thenTimeline("2010-01-01 Kiel", "2026-05-15 Bonn"))

	it(t, "nothing precedes it on the day it was known to hold", given(undated), moveBeforeFirst(kiel, "2026-05-15"),
		thenRefused("on", "move.not_before_first", nothing))
	it(t, "nor after a move that follows it", given(undated, move(kiel, "2010-01-01")), moveBeforeFirst(ulm, "2012-01-01"),
		thenRefused("on", "move.not_before_first", nothing))
	it(t, "nor after a dated first residence", given(registeredIn(bonn, "2010-01-01")), moveBeforeFirst(ulm, "2012-01-01"),
		thenRefused("on", "move.not_before_first", nothing))

	it(t, "a move must leave it a day", preceded, move(ulm, "2010-01-02"), thenNoDayLeft("on"))
	it(t, "so must a move before it", given(undated, move(ulm, "2010-01-02")), moveBeforeFirst(kiel, "2010-01-01"), thenNoDayLeft("on"))
	it(t, "so must a corrected date", after(preceded, move(ulm, "2020-01-01")), correctMoveDate(item(3), "2010-01-02"), thenNoDayLeft("on"))
	it(t, "so must a reinstated move",
		given(undated, move(ulm, "2010-01-02"), retractMove(item(2)), moveBeforeFirst(kiel, "2010-01-01")), reinstateMove(item(2)),
		thenNoDayLeft(""))
}

func TestRetractMove(t *testing.T) {
	t.Parallel()
	moved := given(registeredIn(bonn, ""), move(kiel, "2026-04-01"))
	retracted := after(moved, retractMove(item(2)))

	it(t, "the residence before it runs on", moved, retractMove(item(2)), thenTimeline("Bonn"), thenMoves())
	it(t, "without the first, the next is no move", moved, retractMove(item(1)), thenTimeline("2026-04-01 Kiel"), thenMoves())
	it(t, "it frees its day", retracted, move(ulm, "2026-04-01"), thenTimeline("Bonn", "2026-04-01 Ulm"))
	it(t, "only once", retracted, retractMove(item(2)), thenUnknownItem)
	it(t, "of an unknown residence", moved, retractMove(stranger), thenUnknownItem)
	it(t, "reinstating puts it back", retracted, reinstateMove(item(2)), thenTimeline("Bonn", "2026-04-01 Kiel"))
	it(t, "unless it is there", moved, reinstateMove(item(2)), thenUnknownItem)
	it(t, "or its day is taken", after(retracted, move(ulm, "2026-04-01")), reinstateMove(item(2)),
		thenRefused("", "move.day_taken", offer{"retract-move", item(4)}))
	it(t, "or another has no first day", given(registeredIn(bonn, ""), retractMove(item(1)), addFirstAddress(ulm)), reinstateMove(item(1)),
		thenRefused("", "move.first_taken", offer{"correct-move-date", item(3)}))
}
