package people

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/listing"
	"domicile/projections"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
)

// aboutPair leads back to the report, so that a clerk can work through it.
var aboutPair = &form.Topic{
	Path: form.AboutPerson.Path, Section: "/reports", Reported: true,
	Trail: form.Below("report.duplicates.title", listing.Duplicates.Path),
	Read: func(ctx context.Context, s *page.Server, f *form.Form) error {
		if err := form.ReadPerson(ctx, s, f); err != nil {
			return err
		}
		id, _ := uuid.Parse(otherOf(f)) // the command refuses what is no id, and whoever is gone
		other, _, err := s.Reader.History(ctx, id)
		if errors.Is(err, projections.ErrNotFound) || errors.Is(err, projections.ErrErased) {
			return nil
		} else if err == nil {
			f.Keep(other.Person())
		}
		return err
	},
	Next: func(saved commands.Outcome) string {
		return fmt.Sprintf("%s?saved=%d", listing.Duplicates.Path, saved.Position)
	},
}

var distinctForm = form.Kind{
	Name: commands.MarkDistinct{}.Name(), Topic: aboutPair, Confirms: true,
	Fields: func(f *form.Form) templ.Component {
		f.Set("other", otherOf(f))
		return pairSubject(f, f.Person, form.Kept[domain.Person](f))
	},
	Command: func(f *form.Form) commands.Command {
		return commands.MarkDistinct{Target: f.Target(), Other: otherOf(f)}
	},
}

func otherOf(f *form.Form) string { return cmp.Or(f.Get("other"), f.Env.URL.Query().Get("other")) }
