package importer

import (
	"strconv"

	"domicile/domain"
)

// entry is what matching needs of a row, and what it finds. It is all that is kept of every row at once:
// a whole [Row] takes ten times the memory, and so is worked out again when it is needed.
type entry struct {
	Number       int  // as a spreadsheet counts
	AsksIdentity bool // the preview may say namesake or, if the row resembles somebody, same person

	unread       bool // it is no person, or its cells may be in the wrong columns
	ambiguous    bool // it fits another person as well as its own
	othersNumber bool // its number was only guessed to be one, and is somebody else's
	traits       traits
	person       *acquaintance // nil for somebody new
	suspect      *acquaintance
	suspicion    string // the code that asks about the suspect, until the user has answered

	mergedWith int // the row of the record that this one was merged with, or 0

	sameNumberAs, samePersonAs int    // another row, or 0
	doubt                      *doubt // nil for nearly all
}

func (e *entry) acquaintance() *acquaintance {
	if e.person == nil {
		return e.suspect
	}
	return e.person
}

// adopt gives a row that was read again what matching has found about it.
func (r *Row) adopt(e *entry) {
	r.entry = *e
	if e.othersNumber {
		r.note(domain.Problem{Field: string(number), Code: codeNumberLeftOut, Warning: true, Value: r.Values.Number})
		r.Values.Number = ""
	}
	if e.sameNumberAs != 0 {
		r.note(domain.Problem{Field: string(number), Code: codeDuplicateNumber, Value: r.Values.Number, Hint: strconv.Itoa(e.sameNumberAs)})
	}
	if e.suspicion != "" {
		r.note(domain.Problem{Code: e.suspicion, Hint: e.suspect.Number})
	}
	if e.samePersonAs != 0 {
		r.note(domain.Problem{Code: codeDuplicatePerson, Hint: strconv.Itoa(e.samePersonAs)})
	}
	if e.doubt != nil && e.doubt.problem.Code != "" {
		r.note(e.doubt.problem)
	}
}
