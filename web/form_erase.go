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
	fields: func(f *form) templ.Component { return templ.Join(erasePreview(f), aftermath(f)) },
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
	leavers projections.RetentionList // if it is about many
}

// final completes the form of a command that cannot be undone: it shows what goes, and asks for the personnel number.
func final(kind formKind, command func(commands.Target, *form) commands.Command) formKind {
	about := *aboutPerson
	about.read = func(ctx context.Context, s *server, f *form) error {
		if err := s.readPerson(ctx, f); err != nil {
			return err
		}
		return s.previewLoss(ctx, f, command(commands.Target{Person: f.id, Version: f.person.Version()}, f))
	}
	kind.topic, kind.final = &about, true
	kind.obstacle = func(f *form) domain.Refusal { return f.loss.refusal }
	kind.send = func(ctx context.Context, s *server, f *form) (commands.Outcome, error) {
		// An erased or unknown person is left to the command, which tells a repeat from a latecomer.
		err := s.readPerson(ctx, f)
		if err == nil {
			err = f.confirmedBy(f.person.Numbers().Current)
		}
		if err != nil && !errors.Is(err, projections.ErrErased) && !errors.Is(err, projections.ErrNotFound) {
			return commands.Outcome{}, err
		}
		receipt, err := s.commands.Send(ctx, command(f.target(), f))
		return commands.Outcome{ID: receipt.Person, Position: receipt.Position}, err
	}
	return kind
}

func (s *server) previewLoss(ctx context.Context, f *form, erasures ...commands.Command) (err error) {
	f.loss.Extent, err = s.commands.PreviewErasure(ctx, f.env.User.Account, erasures...)
	if errors.Is(err, commands.ErrConflict) {
		f.loss.refusal = domain.Refusal{{Code: "erase.changing"}}
	} else if !errors.As(err, &f.loss.refusal) {
		return err
	}
	return nil
}

func (f *form) confirmedBy(words string) error {
	if !strings.EqualFold(strings.TrimSpace(f.Get("confirmation")), words) {
		return domain.Refusal{{Field: "confirmation", Code: "confirmation.wrong", Value: words}}
	}
	return nil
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
func lossLines(env ui.Env, e erasure.Extent, lines ...string) []string {
	lines = append(lines, counted(env, "loss.doubles", e.Doubles), counted(env, "loss.requests", e.Requests))
	for _, name := range e.Accounts {
		lines = append(lines, env.Text("loss.account", "Name", name))
	}
	lines = append(lines, counted(env, "loss.remarks", e.Remarks), counted(env, "loss.files", e.Files), env.Text("loss.derived"))
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}
