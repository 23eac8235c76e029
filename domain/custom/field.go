// Package custom holds the rules for the fields that an office defines for itself, such as "Manager".
// Their values are in each person's events, under a key that never changes.
package custom

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"domicile/domain"
)

// Kind says what a field holds.
type Kind string

// These names are in the log and in the API.
const (
	Text   Kind = "text"
	Date   Kind = "date"
	Choice Kind = "choice"
)

// Kinds returns them all.
func Kinds() []Kind { return []Kind{Text, Date, Choice} }

// Field is one of the office's own fields.
type Field struct {
	Key          string
	Label        string
	Kind         Kind
	Choices      []string // for a Choice
	FormerLabels []string // by which files may still call it
	Retired      bool     // it takes no new values; those that it has stay in the history

	version int // of the event that defined it
}

// ID names the field in routes.
func (f Field) ID() uuid.UUID { return uuid.NewSHA1(FormID(), []byte(f.Key)) }

// Fact lets the field join whatever ranges over facts.
func (f Field) Fact() domain.Fact {
	if f.Kind == Date {
		return domain.CustomFact(f.Key, domain.DateFact)
	}
	return domain.CustomFact(f.Key, domain.TextFact)
}

// Choose returns a choice in the office's spelling.
func (f Field) Choose(typed string) (_ string, offered bool) {
	if i := slices.IndexFunc(f.Choices, func(choice string) bool { return same(choice, typed) }); i >= 0 {
		return f.Choices[i], true
	}
	return typed, false
}

// same ignores letter case and spacing.
func same(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, " ", ""), strings.ReplaceAll(b, " ", ""))
}

// Fields are in the order of their definition.
type Fields []Field

// InUse leaves out the retired ones.
func (fs Fields) InUse() Fields {
	return slices.DeleteFunc(slices.Clone(fs), func(f Field) bool { return f.Retired })
}

// Facts returns those of the fields in use.
func (fs Fields) Facts() (facts []domain.Fact) {
	for _, f := range fs.InUse() {
		facts = append(facts, f.Fact())
	}
	return facts
}

// Named finds a field by the name of its fact.
func (fs Fields) Named(name string) (Field, bool) {
	return fs.first(func(f Field) bool { return f.Fact().Name == name })
}

// WithID finds a field by its id.
func (fs Fields) WithID(id uuid.UUID) (Field, bool) {
	return fs.first(func(f Field) bool { return f.ID() == id })
}

// DefinedAt returns the field that an event of the form's defined, or the zero field.
func (fs Fields) DefinedAt(version int) Field {
	field, _ := fs.first(func(f Field) bool { return f.version == version })
	return field
}

// Labelled finds a field by its present label, whatever the letter case and spacing.
func (fs Fields) Labelled(label string) (Field, bool) {
	return fs.first(func(f Field) bool { return same(f.Label, label) })
}

func (fs Fields) first(fits func(Field) bool) (Field, bool) {
	if i := slices.IndexFunc(fs, fits); i >= 0 {
		return fs[i], true
	}
	return Field{}, false
}
