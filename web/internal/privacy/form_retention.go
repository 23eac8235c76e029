package privacy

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
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// leaversAtOnce keeps the preview readable, and the erasure within one request.
const leaversAtOnce = 500

var setRetentionForm = form.Kind{
	Name: commands.SetRetention{}.Name(), Path: "/retention/period",
	Topic: &form.Topic{Section: "/accounts", Trail: form.Below("retention.title", "/retention"), Read: readLeavers},
	Prefill: func(f *form.Form) bool {
		if years := int(lossOf(f).leavers.Period); years != 0 {
			f.Set("years", strconv.Itoa(years))
		}
		return true
	},
	Fields: func(f *form.Form) templ.Component {
		return f.Input(ui.Field{Name: "years", Hint: f.OwnText("years_hint"), Optional: true, Short: true, Keyboard: "numeric"})
	},
	Reason: form.NoReason,
	Action: func(f *form.Form) commands.Action {
		return commands.SetRetention{Options: f.Options(), Years: f.Get("years")}
	},
}

// The form carries the people and versions that it showed, so that nobody else is erased.
var eraseLeaversForm = form.Kind{
	Name: commands.EraseLeavers{}.Name(), Path: "/retention/erase", Final: true,
	Topic: &form.Topic{
		Section: "/accounts", Trail: form.Below("retention.title", "/retention"), Read: previewLeavers, Reported: true,
		Next: func(saved commands.Outcome) string { return "/retention?erased=" + saved.ID.String() },
	},
	Fields: func(f *form.Form) templ.Component { return templ.Join(leaversPreview(f), aftermath(f)) },
	Reason: func(f *form.Form) templ.Component {
		hint := f.Env.Text("erase-leavers.confirmation_hint", "Count", strconv.Itoa(len(shownLeavers(f))))
		return f.Input(ui.Field{Name: "confirmation", Hint: hint, Short: true, Keyboard: "numeric"})
	},
	Obstacle: func(f *form.Form) domain.Refusal { return lossOf(f).refusal },
	Send:     eraseLeavers,
}

func readLeavers(ctx context.Context, s *page.Server, f *form.Form) (err error) {
	lossOf(f).leavers, err = s.Reader.Retention(ctx, projections.RetentionQuery{Today: f.Env.Today, Erasable: true, Paging: projections.Paging{Limit: leaversAtOnce}})
	lossOf(f).leavers.Items = slices.DeleteFunc(lossOf(f).leavers.Items, func(l projections.Leaver) bool { return l.Person == f.Env.User.Person })
	return err
}

func previewLeavers(ctx context.Context, s *page.Server, f *form.Form) error {
	if err := readLeavers(ctx, s, f); err != nil {
		return err
	}
	var (
		shown    []string
		erasures []commands.Command
	)
	for _, l := range lossOf(f).leavers.Items {
		shown = append(shown, fmt.Sprint(l.Person, ":", l.Version))
		erasures = append(erasures, commands.ErasePerson{Target: commands.Target{Person: l.Person, Version: l.Version}})
	}
	if f.Set("people", strings.Join(shown, " ")); len(erasures) == 0 {
		lossOf(f).refusal = domain.Refusal{{Code: "retention.nobody"}}
		return nil
	}
	return previewLoss(ctx, s, f, erasures...)
}

// shownLeavers reads whom the form showed. What is damaged names nobody, and so is left alone.
func shownLeavers(f *form.Form) (people []commands.Leaver) {
	for shown := range strings.FieldsSeq(f.Get("people")) {
		var l commands.Leaver
		person, version, _ := strings.Cut(shown, ":")
		l.Person, _ = uuid.Parse(person)
		l.Version, _ = strconv.Atoi(version)
		people = append(people, l)
	}
	return people
}

func eraseLeavers(ctx context.Context, s *page.Server, f *form.Form) (commands.Outcome, error) {
	people := shownLeavers(f)
	if err := confirmedBy(f, strconv.Itoa(len(people))); err != nil {
		return commands.Outcome{}, err
	}
	b, err := s.Commands.EraseLeavers(ctx, commands.EraseLeavers{Options: f.Options(), People: people})
	if errors.Is(err, commands.ErrConflict) { // a twin of this request is erasing them
		err = commands.ErrUnconfirmed
	}
	if err != nil {
		return commands.Outcome{}, err
	}
	return commands.Outcome{ID: b.ID(), Position: b.Position()}, nil
}
