package custom

import (
	"slices"
	"strconv"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/stream"
)

// Limits. Retired fields do not count.
const (
	MaxFields  = 20
	MaxChoices = 200
)

// Form is all the fields that an office has defined. A register has one, so two admins cannot pass a limit together.
type Form struct {
	stream.Head[Event]
	fields Fields
}

// Event is something that happened to a field. Its JSON is the stored format.
type Event interface {
	// Type is the event's name in the log.
	Type() string
	apply(f *Form)
}

// FormID names the form's stream.
func FormID() uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte("custom fields")) }

// NewForm returns a form with no fields.
func NewForm(id uuid.UUID) *Form { return &Form{Head: stream.At[Event](id, 0)} }

// Fields returns them all, the retired ones too.
func (f *Form) Fields() Fields { return f.fields }

// Replay applies a stored event.
func (f *Form) Replay(c domain.Recorded[Event]) {
	c.Event.apply(f)
	stream.Replayed(&f.Head, c)
}

func (f *Form) applyChange(e Event) {
	e.apply(f)
	stream.Record(&f.Head, e)
}

// change does nothing to a field that is not there, so bad history loads.
func (f *Form) change(key string, change func(*Field)) {
	if i := slices.IndexFunc(f.fields, func(field Field) bool { return field.Key == key }); i >= 0 {
		change(&f.fields[i])
	}
}

// HasKey reports whether any field, in use or retired, has the key.
func (f *Form) HasKey(key string) bool {
	_, found := f.fields.first(func(field Field) bool { return field.Key == key })
	return found
}

// Define adds a field.
func (f *Form) Define(e Defined) error {
	problems := slices.Concat(f.checkRoom(), f.checkLabel(e.Key, e.Label), checkChoices(e.Kind, e.Choices))
	if f.HasKey(e.Key) {
		problems = append(problems, domain.Problem{Field: "key", Code: "field.key_taken", Value: e.Key})
	}
	if len(problems) > 0 {
		return problems
	}
	f.applyChange(e)
	return nil
}

// Defined gives a field its key and its kind for good.
type Defined struct {
	Key     string   `json:"key"`
	Label   string   `json:"label"`
	Kind    Kind     `json:"kind"`
	Choices []string `json:"choices,omitempty"`
}

func (Defined) Type() string { return "FieldDefined" }

func (e Defined) apply(f *Form) {
	f.fields = append(f.fields, Field{Key: e.Key, Label: e.Label, Kind: e.Kind, Choices: e.Choices, version: f.Version() + 1})
}

// Change gives a field another label, other choices, or both. People keep a value that is no longer a choice.
func (f *Form) Change(field Field, label string, choices []string) error {
	if problems := slices.Concat(f.checkLabel(field.Key, label), checkChoices(field.Kind, choices)); len(problems) > 0 {
		return problems
	}
	if label != field.Label {
		f.applyChange(Renamed{field.Key, label})
	}
	if !slices.Equal(choices, field.Choices) {
		f.applyChange(ChoicesChanged{field.Key, choices})
	}
	if len(f.Unsaved()) == 0 {
		return domain.Refusal{{Code: "change.nothing"}}
	}
	return nil
}

// Renamed changes what pages call the field, also in the history.
type Renamed struct {
	Key   string `json:"key"`
	Label string `json:"label"`
}

func (Renamed) Type() string { return "FieldRenamed" }

func (e Renamed) apply(f *Form) {
	f.change(e.Key, func(field *Field) { field.Label, field.FormerLabels = e.Label, append(field.FormerLabels, field.Label) })
}

// ChoicesChanged holds all the choices from now on.
type ChoicesChanged struct {
	Key     string   `json:"key"`
	Choices []string `json:"choices"`
}

func (ChoicesChanged) Type() string { return "FieldChoicesChanged" }
func (e ChoicesChanged) apply(f *Form) {
	f.change(e.Key, func(field *Field) { field.Choices = e.Choices })
}

// Retire takes a field off the forms, lists and files.
func (f *Form) Retire(field Field) error {
	if field.Retired {
		return domain.Refusal{{Code: "change.nothing"}}
	}
	f.applyChange(Retired{field.Key})
	return nil
}

// Retired leaves every person's values as they are.
type Retired struct {
	Key string `json:"key"`
}

func (Retired) Type() string    { return "FieldRetired" }
func (e Retired) apply(f *Form) { f.change(e.Key, func(field *Field) { field.Retired = true }) }

// Reinstate brings a retired field back, with its values.
func (f *Form) Reinstate(field Field) error {
	if !field.Retired {
		return domain.Refusal{{Code: "change.nothing"}}
	}
	if problems := f.checkRoom(); len(problems) > 0 {
		return problems
	}
	f.applyChange(Reinstated{field.Key})
	return nil
}

// Reinstated reverses [Retired].
type Reinstated struct {
	Key string `json:"key"`
}

func (Reinstated) Type() string    { return "FieldReinstated" }
func (e Reinstated) apply(f *Form) { f.change(e.Key, func(field *Field) { field.Retired = false }) }

func (f *Form) checkRoom() domain.Refusal {
	if len(f.fields.InUse()) < MaxFields {
		return nil
	}
	return domain.Refusal{{Code: "field.too_many", Hint: strconv.Itoa(MaxFields)}}
}

// checkLabel counts the retired fields too, since the history still shows their labels.
func (f *Form) checkLabel(key, label string) domain.Refusal {
	switch other, taken := f.fields.Labelled(label); {
	case !taken || other.Key == key:
		return nil
	case other.Retired:
		return domain.Refusal{{Field: "label", Code: "field.label_retired", Value: other.Label}}
	default:
		return domain.Refusal{{Field: "label", Code: "field.label_taken", Value: other.Label}}
	}
}

func checkChoices(kind Kind, choices []string) domain.Refusal {
	switch {
	case kind != Choice && len(choices) > 0:
		return domain.Refusal{{Field: "choices", Code: "field.choices_unused"}}
	case kind == Choice && len(choices) == 0:
		return domain.Refusal{{Field: "choices", Code: "field.choices_missing"}}
	case len(choices) > MaxChoices:
		return domain.Refusal{{Field: "choices", Code: "field.too_many_choices", Hint: strconv.Itoa(MaxChoices)}}
	}
	for i, choice := range choices {
		if _, twice := (Field{Choices: choices[:i]}).Choose(choice); twice {
			return domain.Refusal{{Field: "choices", Code: "field.choice_twice", Value: choice}}
		}
	}
	return nil
}
