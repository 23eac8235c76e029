package fields

import (
	"context"
	"strings"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/custom"
	"domicile/web/i18n"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

var aboutField = &form.Topic{
	Path: "/fields/{id}", Section: "/accounts", Trail: form.Below("fields.title", "/fields"),
	Read: func(ctx context.Context, s *page.Server, f *form.Form) error {
		all, _, err := s.Reader.CustomFields(ctx)
		if field, found := all.WithID(f.ID); found {
			f.Keep(&field)
		} else if err == nil {
			return commands.ErrNotFound
		}
		return err
	},
}

var defineForm = form.Kind{
	Name: commands.DefineField{}.Name(), Path: "/fields/new", Topic: &form.Topic{Section: "/accounts", Trail: aboutField.Trail},
	Propose: func(f *form.Form) { f.Set("kind", string(custom.Text)) },
	Fields: func(f *form.Form) templ.Component {
		var kinds []ui.Option
		for _, kind := range custom.Kinds() {
			kinds = append(kinds, ui.Option{Value: string(kind), Label: kindWords(f.Env, kind), Hint: f.Env.Text("field.kind." + string(kind) + ".hint")})
		}
		return templ.Join(labelField(f), ui.Radios(f.Form, ui.Field{Name: "kind", Label: f.Env.Text("label.field_kind")}, kinds), choicesField(f))
	},
	Reason: form.NoReason,
	Action: func(f *form.Form) commands.Action {
		return commands.DefineField{Options: f.Options(), Label: f.Get("label"), Kind: custom.Kind(f.Get("kind")), Choices: choices(f), BuiltIn: builtIn()}
	},
}

var changeForm = form.Kind{
	Name: commands.ChangeField{}.Name(), Topic: aboutField,
	Prefill: func(f *form.Form) bool {
		field := form.Kept[custom.Field](f)
		if f.Set("label", field.Label); field.Kind == custom.Choice {
			f.Set("choices", strings.Join(field.Choices, "\r\n")) // as a browser sends it back
		}
		return true
	},
	Fields: func(f *form.Form) templ.Component {
		if f.Has("choices") {
			return templ.Join(labelField(f), choicesField(f))
		}
		return labelField(f)
	},
	Reason: form.NoReason,
	// What the admin left alone is left out, so that it reverts nothing of another's.
	Action: func(f *form.Form) commands.Action {
		change := commands.ChangeField{FieldTarget: target(f), BuiltIn: builtIn()}
		if !f.Untouched("label") {
			change.Label = f.Given("label")
		}
		if f.Has("choices") && !f.Untouched("choices") {
			change.Choices = new(choices(f))
		}
		return change
	},
}

var (
	retireForm = form.Kind{
		Name: commands.RetireField{}.Name(), Topic: aboutField, Fields: subject, Reason: form.NoReason,
		Action: func(f *form.Form) commands.Action { return commands.RetireField{FieldTarget: target(f)} },
	}
	reinstateForm = form.Kind{
		Name: commands.ReinstateField{}.Name(), Topic: aboutField, Fields: subject, Reason: form.NoReason,
		Action: func(f *form.Form) commands.Action { return commands.ReinstateField{FieldTarget: target(f)} },
	}
)

// builtIn has the facts' labels in every language, since a colleague would see two fields of one name in theirs.
func builtIn() (labels []string) {
	for _, language := range []string{"en", "de"} {
		for _, fact := range domain.PersonFacts() {
			labels = append(labels, i18n.For(language).Text("label."+fact.Name))
		}
	}
	return labels
}

func target(f *form.Form) commands.FieldTarget {
	return commands.FieldTarget{Field: f.ID, Options: f.Options()}
}

func subject(f *form.Form) templ.Component {
	if field := form.Kept[custom.Field](f); field != nil {
		return page.Subject("label.label", field.Label)
	}
	return templ.NopComponent
}

func labelField(f *form.Form) templ.Component {
	return f.Input(ui.Field{Name: "label", Hint: f.Env.Text("field.label_hint")})
}

func choicesField(f *form.Form) templ.Component {
	return ui.Lines(f.Form, ui.Field{Name: "choices", Label: f.Env.Text("label.choices"), Hint: f.OwnText("choices_hint")})
}

func choices(f *form.Form) []string { return strings.Split(f.Get("choices"), "\n") }

func kindWords(env ui.Env, kind custom.Kind) string { return env.Text("field.kind." + string(kind)) }
