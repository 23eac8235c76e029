package privacy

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
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

var eraseForm = final(form.Kind{
	Name:   commands.ErasePerson{}.Name(),
	Fields: func(f *form.Form) templ.Component { return templ.Join(erasePreview(f), aftermath(f)) },
	Reason: confirmationField,
}, func(t commands.Target, _ *form.Form) commands.Command { return commands.ErasePerson{Target: t} })

// The item is the residence or the postal address.
var redactAddressForm = final(form.Kind{
	Name:    commands.RedactAddress{}.Name(),
	Prefill: func(f *form.Form) bool { return trailOf(f).Changes != nil },
	Fields:  redactionPreview,
	Reason: func(f *form.Form) templ.Component {
		return templ.Join(f.Input(ui.Field{Name: "reason", Hint: f.Env.Text("redact-address.reason_hint"), Optional: true}), confirmationField(f))
	},
}, func(t commands.Target, f *form.Form) commands.Command {
	return commands.RedactAddress{Target: t, Residence: f.Get("item")}
})

// loss is what an erasure would take along, or why it would be refused.
type loss struct {
	erasure.Extent
	refusal domain.Refusal
	leavers projections.RetentionList // if it is about many
}

// final completes the form of a command that cannot be undone: it shows what goes, and asks for the personnel number.
func final(kind form.Kind, command func(commands.Target, *form.Form) commands.Command) form.Kind {
	about := *form.AboutPerson
	about.Read = func(ctx context.Context, s *page.Server, f *form.Form) error {
		if err := form.ReadPerson(ctx, s, f); err != nil {
			return err
		}
		return previewLoss(ctx, s, f, command(commands.Target{Person: f.ID, Version: f.Person.Version()}, f))
	}
	kind.Topic, kind.Final = &about, true
	kind.Obstacle = func(f *form.Form) domain.Refusal { return lossOf(f).refusal }
	kind.Send = func(ctx context.Context, s *page.Server, f *form.Form) (commands.Outcome, error) {
		// An erased or unknown person is left to the command, which tells a repeat from a latecomer.
		err := form.ReadPerson(ctx, s, f)
		if err == nil {
			err = confirmedBy(f, f.Person.Numbers().Current)
		}
		if err != nil && !errors.Is(err, projections.ErrErased) && !errors.Is(err, projections.ErrNotFound) {
			return commands.Outcome{}, err
		}
		receipt, err := s.Commands.Send(ctx, command(f.Target(), f))
		return commands.Outcome{ID: receipt.Person, Position: receipt.Position}, err
	}
	return kind
}

func previewLoss(ctx context.Context, s *page.Server, f *form.Form, erasures ...commands.Command) (err error) {
	lossOf(f).Extent, err = s.Commands.PreviewErasure(ctx, f.Env.User.Account, erasures...)
	if errors.Is(err, commands.ErrConflict) {
		lossOf(f).refusal = domain.Refusal{{Code: "erase.changing"}}
	} else if !errors.As(err, &lossOf(f).refusal) {
		return err
	}
	return nil
}

func confirmedBy(f *form.Form, words string) error {
	if !strings.EqualFold(strings.TrimSpace(f.Get("confirmation")), words) {
		return domain.Refusal{{Field: "confirmation", Code: "confirmation.wrong", Value: words}}
	}
	return nil
}

func confirmationField(f *form.Form) templ.Component {
	field := ui.Field{Name: "confirmation", Short: true}
	if f.Person != nil {
		field.Hint = f.Env.Text("erase.confirmation_hint", "Number", f.Person.Numbers().Current)
	}
	return f.Input(field)
}

// trailOf is zero unless the form's item is a residence or a postal address.
func trailOf(f *form.Form) domain.Trail {
	trails := f.History.Trails()
	if i := slices.IndexFunc(trails, func(t domain.Trail) bool { return t.Residence == f.Item() }); i >= 0 {
		return trails[i]
	}
	return domain.Trail{}
}

func trailWordings(f *form.Form) (lines []string) {
	for _, address := range trailOf(f).Addresses {
		lines = append(lines, page.AddressWords(f.Env, address))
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
	for _, r := range e.Merged {
		lines = append(lines, env.Text("loss.merged", "Name", r.Name.Full(), "Number", r.Number))
	}
	lines = append(lines, counted(env, "loss.doubles", e.Doubles), counted(env, "loss.requests", e.Requests))
	for _, name := range e.Accounts {
		lines = append(lines, env.Text("loss.account", "Name", name))
	}
	lines = append(lines, counted(env, "loss.remarks", e.Remarks), counted(env, "loss.files", e.Files), env.Text("loss.derived"))
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// lossOf is empty until something has been read into it.
func lossOf(f *form.Form) *loss {
	if form.Kept[loss](f) == nil {
		f.Keep(&loss{})
	}
	return form.Kept[loss](f)
}
