package batch

import (
	"time"

	"github.com/google/uuid"
)

// BatchStarted begins every batch's history.
type BatchStarted struct {
	Kind    Kind      `json:"kind"`
	Source  Source    `json:"source,omitzero"`
	Undoes  uuid.UUID `json:"undoes,omitzero"` // the batch that an undo is about
	Planned int       `json:"planned"`
	Settled Tally     `json:"settled,omitzero"` // those who need no step: the unchanged and the refused
	By      uuid.UUID `json:"by,omitzero"`
	At      time.Time `json:"at"`
}

// Source describes the file of an import, without anything that it holds.
type Source struct {
	File    string   `json:"file,omitempty"`
	Headers string   `json:"headers"` // a hash of the header row
	Fields  []string `json:"fields"`  // what each column was read as; empty where it was ignored
}

func (BatchStarted) Type() string { return "BatchStarted" }

func (e BatchStarted) apply(s *State) {
	s.BatchStarted, s.Status, s.Tally, s.LastAt = e, Running, e.Settled, e.At
}

// BatchAdvanced commits with the changes that it counts, so the count is right however the batch ends.
type BatchAdvanced struct {
	Tally  Tally     `json:"tally,omitzero"`
	Missed []Miss    `json:"missed,omitempty"`
	At     time.Time `json:"at"`
}

func (BatchAdvanced) Type() string { return "BatchAdvanced" }

func (e BatchAdvanced) apply(s *State) {
	s.Status, s.LastAt = Running, e.At
	s.Tally = s.Tally.Plus(e.Tally).Plus(Tally{Refused: len(e.Missed)})
	s.Done += e.Tally.Changed() + len(e.Missed)
	s.Missed = append(s.Missed, e.Missed...)
}

// BatchFinished says that no step is left.
type BatchFinished struct {
	At time.Time `json:"at"`
}

func (BatchFinished) Type() string     { return "BatchFinished" }
func (e BatchFinished) apply(s *State) { s.Status, s.LastAt = Finished, e.At }

// BatchCutOff says that the batch had to stop early.
type BatchCutOff struct {
	At time.Time `json:"at"`
}

func (BatchCutOff) Type() string     { return "BatchCutOff" }
func (e BatchCutOff) apply(s *State) { s.Status, s.LastAt = CutOff, e.At }

// FileNameErased says that the name of an import's file could name someone who was erased.
type FileNameErased struct{}

func (FileNameErased) Type() string   { return "FileNameErased" }
func (FileNameErased) apply(s *State) { s.Source.File = "" }
