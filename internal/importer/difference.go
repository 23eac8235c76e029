package importer

import (
	"slices"

	"cloud.google.com/go/civil"
)

// Subject is a value that is judged on its own: an address, or else what one column holds, by the name of its [Field].
type Subject string

// An address is one value, whatever its columns.
const (
	OfAddress       Subject = "address"
	OfPostalAddress Subject = "postal_address"
)

// Difference is one value in which a known person's row differs from the register, and what becomes of it.
type Difference struct {
	Of       Subject
	Old, New Values   // only the subject's fields are set
	Proposal Change   // by how alike old and new are; empty if that tells nothing
	Options  []Change // what the preview may say about it
	Choice   Change   // the word that applies; empty if there is none
	Fate     Fate
	On       civil.Date // of a move, a new name or a transfer

	insisted bool    // the word was said about this very row or value
	remark   string  // the code of what there is to say about it
	columns  []Field // that the remark names
	further  bool    // it is about a further fact, which stops no import
}

// Fate is what becomes of a difference.
type Fate int

// The last three are stored.
const (
	Kept      Fate = iota // the register's value stays
	Doubted               // the person had the row's value before. Theirs stays, unless the user says that it holds again
	Undecided             // it lacks a word or a day
	Added                 // the register had none
	Changed               // the old value was right until then
	Mended                // the old value was a mistake
)

// Stored reports whether the import takes the value, provided that its row is not refused.
func (d *Difference) Stored() bool { return d.Fate >= Added }

// Asks reports whether it matters why the value differs.
func (d *Difference) Asks() bool { return slices.Contains(d.Options, Correction) }

// The options of a value that may have changed in life, of one that can only have been wrong, and of one that needs no word.
var (
	moveOrCorrect = []Change{Move, Correction, LeaveOut}
	onlyCorrect   = []Change{Correction, LeaveOut}
	onlyLeave     = []Change{LeaveOut}
)

// AsksChange reports whether the preview may say move or correction for the row.
func (r *Row) AsksChange() bool {
	return r.change == LeaveOut || slices.ContainsFunc(r.Differences, (*Difference).Asks)
}

// Doubted reports whether the row has a value that is left alone until the user says that it holds again.
func (r *Row) Doubted() bool {
	return slices.ContainsFunc(r.Differences, func(d *Difference) bool { return d.Fate == Doubted })
}
