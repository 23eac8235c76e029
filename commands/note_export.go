package commands

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain/export"
)

// NoteExport records that a list is leaving the register. The exporter sends it; no user types its fields.
type NoteExport struct {
	Options
	List     string `json:"list"`
	Format   string `json:"format"`
	Filtered bool   `json:"filtered"`
	Rows     int    `json:"rows"`
}

func (NoteExport) Name() string       { return "note-export" }
func (NoteExport) subject() uuid.UUID { return uuid.Nil }

func (c NoteExport) decide(_ context.Context, u *unitOfWork) error { //nolint:unparam // every Action has this signature
	u.changed.Exports = append(u.changed.Exports, export.Note(uuid.Must(uuid.NewV7()), export.ListExported{
		List: c.List, Format: c.Format, Filtered: c.Filtered, Rows: c.Rows, By: u.Actor, At: u.now,
	}))
	return nil
}
