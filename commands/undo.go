package commands

import "domicile/domain"

// Undo sends the command that mends one change in a person's history.
type Undo struct {
	Target
	// Change is the version that the mistake made.
	Change int `json:"change"`
}

func (Undo) Name() string { return "undo" }

func (c Undo) parse(in *input) decision {
	return func(p *domain.Person) error {
		history, err := in.history()
		if err != nil {
			return err
		}
		if len(history.Changes) != p.Version() {
			return ErrConflict
		}
		return p.Undo(history, c.Change)
	}
}
