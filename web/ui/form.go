package ui

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
)

// Form is what the user typed, and what is wrong with it.
type Form struct {
	url.Values
	Notes []Note
}

// Note is an error or a warning, in the user's language.
type Note struct {
	Field   string // empty for the form as a whole
	Text    string
	Warning bool
	Mark    string // by which a tick confirms just this warning
	Offer   Link   // what the user may want instead; may be zero
	NewTab  bool   // following the offer must not lose the typing
}

// HasWarnings reports whether there is something for the user to confirm.
func (f *Form) HasWarnings() bool {
	return slices.ContainsFunc(f.Notes, func(n Note) bool { return n.Warning })
}

func (f *Form) hasErrors() bool {
	return slices.ContainsFunc(f.Notes, func(n Note) bool { return !n.Warning })
}

func (f *Form) note(field string) (Note, bool) {
	if i := slices.IndexFunc(f.Notes, func(n Note) bool { return n.Field == field }); i >= 0 {
		return f.Notes[i], true
	}
	return Note{}, false
}

// Field describes one input.
type Field struct {
	Name, Label, Hint string
	Placeholder       string
	Optional          bool
	Short             bool     // about as wide as a date
	Keyboard          string   // the inputmode
	Autofill          string   // off unless set, because clerks enter other people's data
	Suggestions       []string // offered, not enforced
}

// Option is one choice. Only radio buttons show the hint.
type Option struct{ Value, Label, Hint string }

// describedBy lists the ids of the hint and the note that a field has.
func (f *Form) describedBy(field Field) string {
	var ids []string
	if field.Hint != "" {
		ids = append(ids, field.Name+"-hint")
	}
	if _, ok := f.note(field.Name); ok {
		ids = append(ids, field.Name+"-note")
	}
	return strings.Join(ids, " ")
}

// control returns the attributes that tie an input to its label, hint and note.
func (f *Form) control(field Field) templ.Attributes {
	attributes := templ.Attributes{"id": field.Name, "name": field.Name, "autocomplete": cmp.Or(field.Autofill, "off")}
	if ids := f.describedBy(field); ids != "" {
		attributes["aria-describedby"] = ids
	}
	if note, ok := f.note(field.Name); ok && !note.Warning {
		attributes["aria-invalid"] = "true"
	}
	if field.Keyboard != "" {
		attributes["inputmode"] = field.Keyboard
	}
	if field.Placeholder != "" {
		attributes["placeholder"] = field.Placeholder
	}
	if len(field.Suggestions) > 0 {
		attributes["list"] = field.Name + "-suggestions"
	}
	return attributes
}
