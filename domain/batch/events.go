package batch

import (
	"time"

	"github.com/google/uuid"
)

// Started begins every batch's history.
type Started struct {
	Kind    Kind      `json:"kind"`
	Source  Source    `json:"source,omitzero"`
	Undoes  uuid.UUID `json:"undoes,omitzero"` // the batch that an undo is about
	Planned int       `json:"planned"`
	Settled Tally     `json:"settled,omitzero"` // those who need no step: the unchanged and the refused
	By      uuid.UUID `json:"by,omitzero"`
	At      time.Time `json:"at"`

	Relabels Relabelling `json:"relabels,omitzero"` // of a relabelling, and of any undo that goes back to one
}

// Relabelling says which value of a pick-list gets which name, so that the accounts' scopes can follow.
type Relabelling struct {
	Fact     string `json:"fact"`
	From     string `json:"from"`
	To       string `json:"to"`
	Unites   bool   `json:"unites,omitempty"`    // somebody had To already
	TakeBack bool   `json:"take_back,omitempty"` // people go back from To to From
}

// Way returns the value that people lose, and the one that they get.
func (r Relabelling) Way() (lost, got string) {
	if r.TakeBack {
		return r.To, r.From
	}
	return r.From, r.To
}

// Separates reports whether a union is undone.
func (r Relabelling) Separates() bool { return r.Unites && r.TakeBack }

// Source describes the file of an import, without anything that it holds.
type Source struct {
	File    string   `json:"file,omitempty"`
	Headers string   `json:"headers"` // a hash of the header row
	Fields  []string `json:"fields"`  // what each column was read as; empty where it was ignored
}

func (Started) Type() string { return "BatchStarted" }

func (e Started) apply(s *State) {
	s.Started, s.Status, s.Tally, s.LastAt = e, StatusRunning, e.Settled, e.At
}

// Advanced commits with the changes that it counts, so the count is right however the batch ends.
type Advanced struct {
	Tally  Tally     `json:"tally,omitzero"`
	Missed []Miss    `json:"missed,omitempty"`
	At     time.Time `json:"at"`
}

func (Advanced) Type() string { return "BatchAdvanced" }

func (e Advanced) apply(s *State) {
	s.Status, s.LastAt = StatusRunning, e.At
	s.Tally = s.Tally.Plus(e.Tally).Plus(Tally{Refused: len(e.Missed)})
	s.Done += e.Tally.Changed() + len(e.Missed)
	s.Missed = append(s.Missed, e.Missed...)
}

// Finished says that no step is left.
type Finished struct {
	At time.Time `json:"at"`
}

func (Finished) Type() string     { return "BatchFinished" }
func (e Finished) apply(s *State) { s.Status, s.LastAt = StatusFinished, e.At }

// CutOff says that the batch had to stop early.
type CutOff struct {
	At time.Time `json:"at"`
}

func (CutOff) Type() string     { return "BatchCutOff" }
func (e CutOff) apply(s *State) { s.Status, s.LastAt = StatusCutOff, e.At }

// FileNameErased says that the name of an import's file could name someone who was erased.
type FileNameErased struct{}

func (FileNameErased) Type() string   { return "FileNameErased" }
func (FileNameErased) apply(s *State) { s.Source.File = "" }
