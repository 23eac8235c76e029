package api

import (
	"context"
	"time"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/domain/custom"
	"domicile/internal/listing"
	"domicile/web/api/internal/param"
)

type customField struct {
	ID      uuid.UUID   `json:"id"`
	Key     string      `json:"key" doc:"Its name inside a person's custom. Columns and filters are called custom.KEY."`
	Label   string      `json:"label"`
	Kind    custom.Kind `json:"kind" enum:"text,date,choice"`
	Choices []string    `json:"choices"`
	Retired bool        `json:"retired" doc:"It takes no new values, and is in no list or file."`
}

type fieldReceipt struct {
	FieldID    uuid.UUID `json:"field_id"`
	Key        string    `json:"key"`
	Position   int64     `json:"position"`
	RecordedAt time.Time `json:"recorded_at"`
}

func (s *server) fields() {
	getList(s, "list-fields", operation{"/fields", account.Viewer, "List the office's own fields, by key"}, s.readFields)
	create(s, operation{"/fields", account.Admin, "Define a field of the office's own"},
		func(c *commands.DefineField) *commands.Options { return &c.Options }, s.defineField)
	fieldAction(s, "Rename a field, or change its choices", func(c *commands.ChangeField) *commands.FieldTarget { return &c.FieldTarget })
	fieldAction(s, "Retire a field; its values stay in the history", func(c *commands.RetireField) *commands.FieldTarget { return &c.FieldTarget })
	fieldAction(s, "Bring a retired field back", func(c *commands.ReinstateField) *commands.FieldTarget { return &c.FieldTarget })
}

func fieldAction[A commands.Action](s *server, summary string, target func(*A) *commands.FieldTarget) {
	aim := func(a *A) (*uuid.UUID, *commands.Options) { return &target(a).Field, &target(a).Options }
	change(s, operation{"/fields/{id}", account.Admin, summary}, aim, doer[A](s, positionOf))
}

func (s *server) readFields(ctx context.Context, paging param.Paging) (list[customField], error) {
	fields, fresh, err := s.Reader.CustomFields(ctx)
	if err != nil {
		return list[customField]{}, err
	}
	page, err := listing.CutPage(fields, paging.Page(), func(f custom.Field) string { return f.Key })
	return listOf(page, fresh, func(f custom.Field) customField {
		return customField{f.ID(), f.Key, f.Label, f.Kind, append([]string{}, f.Choices...), f.Retired}
	}), err
}

// defineField looks the key up by the event's version, so that a repeat gets it even after a renaming.
func (s *server) defineField(ctx context.Context, c commands.DefineField) (fieldReceipt, error) {
	done, err := s.Commands.Do(ctx, c)
	if err != nil {
		return fieldReceipt{}, err
	}
	fields, _, err := s.Reader.CustomFields(ctx)
	field := fields.DefinedAt(done.Version)
	return fieldReceipt{field.ID(), field.Key, done.Position, done.RecordedAt.UTC()}, err
}
