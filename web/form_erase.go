package web

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/erasure"
	"domicile/projections"
	"domicile/web/ui"
)

var eraseForm = final(formKind{
	name:   commands.ErasePerson{}.Name(),
	fields: erasePreview,
	reason: func(f *form) templ.Component { return f.confirmationField() },
}, func(t commands.Target, _ *form) commands.Command { return commands.ErasePerson{Target: t} })

// The item is the residence.
var redactAddressForm = final(formKind{
	name:    commands.RedactAddress{}.Name(),
	prefill: func(f *form) bool { return f.trail().Changes != nil },
	fields:  redactionPreview,
	reason: func(f *form) templ.Component {
		return templ.Join(f.input(ui.Field{Name: "reason", Hint: f.env.Text("redact-address.reason_hint"), Optional: true}), f.confirmationField())
	},
}, func(t commands.Target, f *form) commands.Command {
	return commands.RedactAddress{Target: t, Residence: f.Get("item")}
})

// loss is what an erasure would take along, or why it would be refused.
type loss struct {
	erasure.Extent
	refusal domain.Refusal
}

// final completes the form of a command that cannot be undone: it shows what goes, and asks for the personnel number.
func final(kind formKind, command func(commands.Target, *form) commands.Command) formKind {
	about := *aboutPerson
	about.read = func(ctx context.Context, s *server, f *form) (err error) {
		if err := s.readPerson(ctx, f); err != nil {
			return err
		}
		now := commands.Target{Person: f.id, Version: f.person.Version(), Options: commands.Options{Actor: f.env.User.Account}}
		f.loss.Extent, err = s.commands.PreviewErasure(ctx, command(now, f))
		if errors.As(err, &f.loss.refusal) || errors.Is(err, commands.ErrConflict) { // which submitting will show
			return nil
		}
		return err
	}
	kind.topic, kind.final = &about, true
	kind.command = func(f *form) commands.Command { return command(f.target(), f) }
	kind.obstacle = func(f *form) domain.Refusal { return f.loss.refusal }
	return kind
}

// checkConfirmation leaves an erased or unknown person to the command, which tells a repeat from a latecomer.
func (s *server) checkConfirmation(ctx context.Context, f *form) error {
	switch err := s.readPerson(ctx, f); {
	case errors.Is(err, projections.ErrErased), errors.Is(err, projections.ErrNotFound):
		return nil
	case err != nil:
		return err
	case !strings.EqualFold(strings.TrimSpace(f.Get("confirmation")), f.person.Numbers().Current):
		return domain.Refusal{{Field: "confirmation", Code: "confirmation.wrong", Value: f.person.Numbers().Current}}
	default:
		return nil
	}
}

func (f *form) confirmationField() templ.Component {
	field := ui.Field{Name: "confirmation", Short: true}
	if f.person != nil {
		field.Hint = f.env.Text("erase.confirmation_hint", "Number", f.person.Numbers().Current)
	}
	return f.input(field)
}

// trail is zero unless the form's item is a residence.
func (f *form) trail() domain.Trail {
	trails := f.history.Trails()
	if i := slices.IndexFunc(trails, func(t domain.Trail) bool { return t.Residence == f.item() }); i >= 0 {
		return trails[i]
	}
	return domain.Trail{}
}

func (f *form) wordings() (lines []string) {
	for _, address := range f.trail().Addresses {
		lines = append(lines, addressWords(f.env, address))
	}
	return lines
}

// counted words how many of something go, or is empty for none.
func counted(env ui.Env, key string, n int) string {
	if n == 0 {
		return ""
	}
	return env.Count(key, n)
}

// lossLines lists what goes, beginning with some lines of the caller's.
func lossLines(env ui.Env, e erasure.Extent, first ...string) []string {
	lines := append(first, counted(env, "loss.requests", e.Requests))
	for _, name := range e.Accounts {
		lines = append(lines, env.Text("loss.account", "Name", name))
	}
	lines = append(lines, counted(env, "loss.remarks", e.Remarks), counted(env, "loss.files", e.Files), env.Text("loss.derived"))
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
