package web

import (
	"context"
	"fmt"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/projections"
	"domicile/web/ui"
)

// closeHandoverForm is sent from a preview. By itself it shows only why that was not saved, and leads back.
var closeHandoverForm = formKind{
	name: commands.CloseHandover{}.Name(), path: "/handovers/close", confirms: true, reason: noReason,
	topic: &topic{
		section: "/handovers",
		read: func(_ context.Context, _ *server, f *form) error {
			f.hopeless = true // it needs a new preview
			return nil
		},
		trail: func(f *form) []ui.Link {
			return []ui.Link{f.link("handovers.title", "/handovers"), f.link("handover.preview", previewAgain(f))}
		},
		next: func(saved commands.Outcome) string {
			return fmt.Sprintf("%s?saved=%d", handoverURL(saved.ID), saved.Position)
		},
	},
	obstacle: func(*form) domain.Refusal { return domain.Refusal{{Code: "handover.no_preview"}} },
	fields:   closingFields,
	send: func(ctx context.Context, s *server, f *form) (commands.Outcome, error) {
		c := closingOf(f.Form)
		c.Options = f.options()
		if err := s.checkPreviewed(ctx, f, c); err != nil {
			return commands.Outcome{}, err
		}
		c.AcceptWarnings = true // the group came from a list, and the preview showed whether it has entries
		closed, err := s.commands.CloseHandover(ctx, c)
		return commands.Outcome{ID: closed.ID, Position: closed.Receipt.Position}, err
	},
}

// checkPreviewed leads back to the preview unless that showed the terms that are typed, and its warning was answered.
func (s *server) checkPreviewed(ctx context.Context, f *form, c commands.CloseHandover) error {
	if !f.Has(previewedField) {
		return nil
	}
	switch terms, err := s.commands.HandoverTerms(ctx, c); {
	case err != nil || outdated(f.Values, termsValues(terms)):
		return elsewhere(handoverPreviewer.renewed(f.Values))
	case len(terms.Doubts(f.env.Today)) > 0 && !c.AcceptWarnings:
		return elsewhere(handoverPreviewer.url(f.Values) + "&" + unconfirmedParameter + "=true")
	default:
		return nil
	}
}

func previewAgain(f *form) string {
	if f.Get("through") == "" {
		return "/handovers"
	}
	return handoverPreviewer.url(f.Values)
}

var voidHandoverForm = formKind{
	name: "void-handover", path: "/handovers/{id}/void", confirms: true, reason: noReason,
	topic: &topic{
		section: "/handovers",
		read: func(ctx context.Context, s *server, f *form) error {
			rows, err := s.reader.Handover(ctx, f.id, projections.Paging{Limit: 1})
			if err == nil {
				f.handover = &rows.Handover
			}
			return err
		},
		trail: func(f *form) []ui.Link {
			it := ui.Link{URL: handoverURL(f.id)}
			if f.handover != nil {
				it.Text = termsWords(f.env, f.handover.Terms)
			}
			return []ui.Link{f.link("handovers.title", "/handovers"), it}
		},
	},
	obstacle: func(f *form) domain.Refusal { return f.handover.NoVoiding },
	fields: func(f *form) templ.Component {
		if f.handover == nil {
			return templ.NopComponent
		}
		return subject("handover.title", termsWords(f.env, f.handover.Terms), closedWords(f.env, *f.handover))
	},
	action: func(f *form) commands.Action { return commands.VoidHandover{Handover: f.id, Options: f.options()} },
}
