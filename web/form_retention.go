package web

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/projections"
	"domicile/web/ui"
)

// leaversAtOnce keeps the preview readable, and the erasure within one request.
const leaversAtOnce = 500

var setRetentionForm = formKind{
	name: commands.SetRetention{}.Name(), path: "/retention/period",
	topic: &topic{section: "/accounts", trail: below("retention.title", "/retention"), read: readLeavers},
	prefill: func(f *form) bool {
		if years := int(f.loss.leavers.Period); years != 0 {
			f.Set("years", strconv.Itoa(years))
		}
		return true
	},
	fields: func(f *form) templ.Component {
		return f.input(ui.Field{Name: "years", Hint: f.text("years_hint"), Optional: true, Short: true, Keyboard: "numeric"})
	},
	reason: noReason,
	action: func(f *form) commands.Action {
		return commands.SetRetention{Options: f.options(), Years: f.Get("years")}
	},
}

// The form carries the people and versions that it showed, so that nobody else is erased.
var eraseLeaversForm = formKind{
	name: commands.EraseLeavers{}.Name(), path: "/retention/erase", final: true,
	topic: &topic{
		section: "/accounts", trail: below("retention.title", "/retention"), read: previewLeavers, reported: true,
		next: func(saved commands.Outcome) string { return "/retention?erased=" + saved.ID.String() },
	},
	fields: func(f *form) templ.Component { return templ.Join(leaversPreview(f), aftermath(f)) },
	reason: func(f *form) templ.Component {
		hint := f.env.Text("erase-leavers.confirmation_hint", "Count", strconv.Itoa(len(f.leavers())))
		return f.input(ui.Field{Name: "confirmation", Hint: hint, Short: true, Keyboard: "numeric"})
	},
	obstacle: func(f *form) domain.Refusal { return f.loss.refusal },
	send:     eraseLeavers,
}

func readLeavers(ctx context.Context, s *server, f *form) (err error) {
	f.loss.leavers, err = s.reader.Retention(ctx, projections.RetentionQuery{Today: f.env.Today, Erasable: true, Paging: projections.Paging{Limit: leaversAtOnce}})
	f.loss.leavers.Items = slices.DeleteFunc(f.loss.leavers.Items, func(l projections.Leaver) bool { return l.Person == f.env.User.Person })
	return err
}

func previewLeavers(ctx context.Context, s *server, f *form) error {
	if err := readLeavers(ctx, s, f); err != nil {
		return err
	}
	var (
		shown    []string
		erasures []commands.Command
	)
	for _, l := range f.loss.leavers.Items {
		shown = append(shown, fmt.Sprint(l.Person, ":", l.Version))
		erasures = append(erasures, commands.ErasePerson{Target: commands.Target{Person: l.Person, Version: l.Version}})
	}
	if f.Set("people", strings.Join(shown, " ")); len(erasures) == 0 {
		f.loss.refusal = domain.Refusal{{Code: "retention.nobody"}}
		return nil
	}
	return s.previewLoss(ctx, f, erasures...)
}

// leavers reads whom the form showed. What is damaged names nobody, and so is left alone.
func (f *form) leavers() (people []commands.Leaver) {
	for shown := range strings.FieldsSeq(f.Get("people")) {
		var l commands.Leaver
		person, version, _ := strings.Cut(shown, ":")
		l.Person, _ = uuid.Parse(person)
		l.Version, _ = strconv.Atoi(version)
		people = append(people, l)
	}
	return people
}

func eraseLeavers(ctx context.Context, s *server, f *form) (commands.Outcome, error) {
	people := f.leavers()
	if err := f.confirmedBy(strconv.Itoa(len(people))); err != nil {
		return commands.Outcome{}, err
	}
	b, err := s.commands.EraseLeavers(ctx, commands.EraseLeavers{Options: f.options(), People: people})
	if errors.Is(err, commands.ErrConflict) { // a twin of this request is erasing them
		err = commands.ErrUnconfirmed
	}
	if err != nil {
		return commands.Outcome{}, err
	}
	return commands.Outcome{ID: b.ID(), Position: b.Position()}, nil
}
