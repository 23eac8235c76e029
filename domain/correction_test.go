package domain_test

import (
	"testing"

	"domicile/domain"
)

func TestCorrectAddress(t *testing.T) {
	t.Parallel()
	moved := given(registeredIn(bonn, ""), move(kiel, "2026-04-01"))

	it(t, "nobody moves", moved, correctAddress(item(2), ulm), thenTimeline("Bonn", "2026-04-01 Ulm"))
	it(t, "of a past residence", moved, correctAddress(item(1), ulm), thenMoves("2026-04-01 Ulm to Kiel"))
	it(t, "to the same address", moved, correctAddress(item(2), kiel), thenUnchanged)
	it(t, "of an unknown residence", moved, correctAddress(stranger, ulm), thenUnknownItem)
	it(t, "of a retracted one", after(moved, retractMove(item(2))), correctAddress(item(2), ulm), thenUnknownItem)
}

func TestCorrectMoveDate(t *testing.T) {
	t.Parallel()
	moved := given(registeredIn(bonn, "2020-01-01"), move(kiel, "2024-01-01"), move(ulm, "2026-01-01"))

	it(t, "the timeline sorts itself anew", moved, correctMoveDate(item(3), "2022-01-01"),
		thenMoves("2022-01-01 Bonn to Ulm", "2024-01-01 Ulm to Kiel"))
	it(t, "to the same day", moved, correctMoveDate(item(3), "2026-01-01"), thenUnchanged)
	it(t, "to another residence's day", moved, correctMoveDate(item(3), "2024-01-01"),
		thenRefused("on", "move.day_taken", offer{"retract-move", item(2)}))
	it(t, "of an unknown residence", moved, correctMoveDate(stranger, "2022-01-01"), thenUnknownItem)
	it(t, "of a retracted one", after(moved, retractMove(item(3))), correctMoveDate(item(3), "2022-01-01"), thenUnknownItem)
}

func TestWhatCountsAsACorrection(t *testing.T) {
	t.Parallel()
	moved := given(registeredIn(bonn, ""), move(graz, "2026-04-01"))

	it(t, "a corrected address, under its right country", moved, correctAddress(item(2), kiel), thenCorrections("DE"))
	it(t, "a corrected date", moved, correctMoveDate(item(2), "2026-05-01"), thenCorrections("AT"))
	it(t, "a retracted move", moved, retractMove(item(2)), thenCorrections("AT"))
	it(t, "an undone move", moved, undo(2), thenCorrections("AT"))
	it(t, "not a day that was unknown", moved, correctMoveDate(item(1), "2020-01-01"), thenCorrections())
	mended := after(moved, correctAddress(item(2), kiel))
	it(t, "not with its undo", mended, undo(3), thenCorrections())
	it(t, "once when that is undone", after(mended, undo(3)), undo(4), thenCorrections("DE"))
	it(t, "not when it is undone a second time", after(after(mended, undo(3)), undo(4)), undo(3), thenCorrections())
	it(t, "an undo takes back its own", after(mended, correctAddress(item(1), graz)), undo(3), thenCorrections("AT"))
	it(t, "not a date with its undo", after(moved, correctMoveDate(item(2), "2026-05-01")), undo(3), thenCorrections())
	it(t, "not the undo of a supplied day", after(mended, correctMoveDate(item(1), "2020-01-01")), undo(4), thenCorrections("DE"))
	it(t, "not a renaming", moved, rename(item(1), beuel, "2025-01-01"), thenCorrections())
	it(t, "not a reinstatement", after(moved, retractMove(item(2))), reinstateMove(item(2)), thenCorrections("AT"))
	it(t, "not corrected details", moved, correctDetails("2026-05-15", func(d *domain.Details) { d.Email = "" }), thenCorrections())
}

func TestCorrectingWhatIsNotThereDoesNothing(t *testing.T) {
	t.Parallel()
	p := historyOf(t, given(registeredIn(bonn, ""))).Person()
	before, absent := observe(p), stranger(domain.History{})

	for i, e := range []domain.Event{
		domain.AddressCorrected{Residence: absent, Address: kiel},
		domain.AddressCorrected{Residence: p.Timeline()[0].ID, Renaming: absent, Address: kiel},
		domain.MoveDateCorrected{Residence: absent, On: today},
		domain.MoveRetracted{Residence: absent},
	} {
		p.Replay(domain.Change{Version: i + 2, Event: e, RecordedOn: today})
	}

	thenSame(t, before, observe(p))
	if got := p.Corrections(); len(got) > 0 {
		t.Errorf("counted as corrections: %v", got)
	}
}
