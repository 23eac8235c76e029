package commands

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain/export"
	"domicile/internal/auth"
)

// NoteExport records that a list is leaving the register. The exporter sends it; no user types its fields.
// No file leaves without it, so this is where the right to export is enforced.
type NoteExport struct {
	Options
	List     string `json:"list"`
	Format   string `json:"format"`
	Filtered bool   `json:"filtered"`
	Rows     int    `json:"rows"`
}

func (NoteExport) Name() string       { return "note-export" }
func (NoteExport) subject() uuid.UUID { return uuid.Nil }

func (c NoteExport) decide(ctx context.Context, u *unitOfWork) error {
	if u.Actor != uuid.Nil {
		by, err := u.store.Account(ctx, u.Actor)
		if err != nil {
			return err
		}
		if by.State().Access.NoExport {
			return auth.ErrNoExport
		}
	}
	u.changed.Exports = append(u.changed.Exports, export.Note(uuid.Must(uuid.NewV7()), export.ListExported{
		List: c.List, Format: c.Format, Filtered: c.Filtered, Rows: c.Rows, By: u.Actor, At: u.now,
	}))
	return nil
}
