package eventstore

import (
	"context"

	"domicile/domain/custom"
)

var customForms = &aggregateType[*custom.Form, custom.Event]{
	kind: FieldsKind, events: fieldEvents, empty: custom.NewForm,
	in: func(s *Set) *[]*custom.Form { return &s.Forms },
}

var fieldEvents = codec[custom.Event]{}.with(
	ofField[custom.Defined],
	ofField[custom.Renamed],
	ofField[custom.ChoicesChanged],
	ofField[custom.Retired],
	ofField[custom.Reinstated],
)

func ofField[E custom.Event](data []byte) (custom.Event, error) { return unmarshal[E](data) }

// CustomForm loads the office's own fields.
func CustomForm(ctx context.Context, q Querier) (*custom.Form, error) {
	return customForms.foldOrEmpty(ctx, q, custom.FormID())
}
