package commands

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/custom"
	"domicile/internal/eventstore"
	"domicile/internal/platform/search"
)

const maxLabel = 60

var fieldKey = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

// DefineField adds one of the office's own fields.
type DefineField struct {
	Options
	Label   string      `json:"label"`
	Kind    custom.Kind `json:"kind"`
	Choices []string    `json:"choices,omitempty"`
	// FieldKey names the field in the API and in files for good. By default it is made from the label.
	FieldKey string `json:"key,omitempty"`
	// BuiltIn is what pages call the register's own facts. The label must be none of those.
	BuiltIn []string `json:"-"`
}

func (DefineField) Name() string       { return "define-field" }
func (DefineField) subject() uuid.UUID { return uuid.Nil }

func (c DefineField) decide(ctx context.Context, u *unitOfWork) error {
	e := custom.Defined{Key: clean(c.FieldKey), Label: u.label(c.Label, c.BuiltIn), Kind: c.Kind, Choices: u.choices(c.Choices)}
	if !slices.Contains(custom.Kinds(), e.Kind) {
		u.fail(domain.Problem{Field: "kind", Code: "field.kind"})
	}
	if e.Key != "" && !fieldKey.MatchString(e.Key) {
		u.fail(domain.Problem{Field: "key", Code: "field.key"})
	}
	form, err := u.customForm(ctx)
	if err != nil || u.invalid() {
		return err
	}
	if e.Key == "" {
		e.Key = freeKey(form, e.Label)
	}
	return form.Define(e)
}

// freeKey turns "Entfernung (km)" into entfernung_km.
func freeKey(form *custom.Form, label string) string {
	words := strings.Fields(label)
	for i, word := range words {
		words[i] = search.Fold(word)
	}
	stem := strings.Trim(fmt.Sprintf("%.36s", strings.Join(words, "_")), "_")
	if !fieldKey.MatchString(stem) {
		stem = "field"
	}
	key := stem
	for n := 2; form.HasKey(key); n++ {
		key = fmt.Sprintf("%s_%d", stem, n)
	}
	return key
}

// FieldTarget names one of the office's own fields.
type FieldTarget struct {
	Field uuid.UUID `json:"-"`
	Options
}

func (t FieldTarget) subject() uuid.UUID { return t.Field }

func (t FieldTarget) change(ctx context.Context, u *unitOfWork, decide func(*custom.Form, custom.Field) error) error {
	form, err := u.customForm(ctx)
	if err != nil {
		return err
	}
	field, found := form.Fields().WithID(t.Field)
	switch {
	case !found:
		return ErrNotFound
	case u.invalid():
		return nil
	}
	return decide(form, field)
}

// ChangeField renames a field or changes its choices. What is left out stays.
type ChangeField struct {
	FieldTarget
	Label   *string   `json:"label,omitempty"`
	Choices *[]string `json:"choices,omitempty"`
	BuiltIn []string  `json:"-"` // as in [DefineField]
}

func (ChangeField) Name() string { return "change-field" }

func (c ChangeField) decide(ctx context.Context, u *unitOfWork) error {
	if c.Label != nil {
		c.Label = new(u.label(*c.Label, c.BuiltIn))
	}
	if c.Choices != nil {
		c.Choices = new(u.choices(*c.Choices))
	}
	return c.change(ctx, u, func(form *custom.Form, field custom.Field) error {
		return form.Change(field, keep(c.Label, field.Label), keep(c.Choices, field.Choices))
	})
}

// RetireField takes a field off the forms, lists and files. Its values stay in each person's history.
type RetireField struct{ FieldTarget }

func (RetireField) Name() string { return "retire-field" }

func (c RetireField) decide(ctx context.Context, u *unitOfWork) error {
	return c.change(ctx, u, (*custom.Form).Retire)
}

// ReinstateField brings a retired field back, with its values.
type ReinstateField struct{ FieldTarget }

func (ReinstateField) Name() string { return "reinstate-field" }

func (c ReinstateField) decide(ctx context.Context, u *unitOfWork) error {
	return c.change(ctx, u, (*custom.Form).Reinstate)
}

// customForm loads the office's own fields, which are going to change.
func (u *unitOfWork) customForm(ctx context.Context) (*custom.Form, error) {
	form, err := eventstore.CustomForm(ctx, u.store.Querier())
	u.changed.Forms = append(u.changed.Forms, form)
	return form, err
}

// label refuses the name of a fact or of a part of the address, since a file's column could then mean either.
func (in *input) label(typed string, called []string) string {
	label := in.required("label", typed, maxLabel)
	builtIn := func(name string) bool { return search.Fold(name) == search.Fold(label) }
	if slices.ContainsFunc(called, builtIn) ||
		slices.ContainsFunc(domain.PersonFacts(), func(f domain.Fact) bool { return builtIn(f.Name) }) ||
		slices.ContainsFunc(domain.AddressParts(), func(p domain.AddressPart) bool { return builtIn(p.Name) }) {
		in.fail(domain.Problem{Field: "label", Code: "field.built_in", Value: label})
	}
	return label
}

// choices leaves out empty lines.
func (in *input) choices(typed []string) (choices []string) {
	for _, line := range typed {
		if choice := in.text("choices", line, maxText); choice != "" {
			choices = append(choices, choice)
		}
	}
	return choices
}
