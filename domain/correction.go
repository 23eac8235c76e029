package domain

import (
	"slices"

	"cloud.google.com/go/civil"
)

// Correction counts the times in a row that a mistake in the timeline was mended on one day.
type Correction struct {
	RecordedOn civil.Date `json:",omitzero"`
	Country    string     // of the residence that was mended
	Times      int
}

// Corrections returns the stored corrections, oldest first. A corrected address or first day and its undo cancel.
func (p *Person) Corrections() (all []Correction) {
	for _, run := range p.state.Corrections.Runs {
		if run.Times > 0 {
			all = append(all, run.Correction)
		}
	}
	return all
}

// corrections stays small however often an address is corrected, and still finds the count that an undo takes from.
type corrections struct {
	Runs  []correctionRun  `json:",omitempty"`
	Undos []correctionUndo `json:",omitempty"`
}

type correctionRun struct {
	Correction
	Position int64 // of the first
}

// correctionUndo is an undo that has added Times to a run: -1, or 1 if it undid an undo.
type correctionUndo struct {
	Position   int64
	Run, Times int
}

// note counts a correction, or takes one from the count if c is an undo.
func (all *corrections) note(c Change, mended Address) {
	if c.Reverses == 0 {
		all.count(c, mended)
		return
	}
	undo := correctionUndo{Position: c.Position, Run: -1, Times: -1}
	if i := slices.IndexFunc(all.Undos, func(u correctionUndo) bool { return u.Position == c.Reverses }); i >= 0 {
		undo.Run, undo.Times = all.Undos[i].Run, -all.Undos[i].Times
	} else {
		for i, run := range all.Runs {
			if run.Position <= c.Reverses {
				undo.Run = i
			}
		}
	}
	if undo.Run >= 0 {
		all.Runs[undo.Run].Times += undo.Times
		all.Undos = append(all.Undos, undo)
	}
}

func (all *corrections) count(c Change, mended Address) {
	if mended == (Address{}) {
		return
	}
	if n := len(all.Runs) - 1; n >= 0 && all.Runs[n].RecordedOn == c.RecordedOn && all.Runs[n].Country == mended.Country {
		all.Runs[n].Times++
	} else {
		all.Runs = append(all.Runs, correctionRun{Correction{c.RecordedOn, mended.Country, 1}, c.Position})
	}
}
