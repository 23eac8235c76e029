package web

import (
	"context"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/request"
	"domicile/web/ui"
)

var aboutRequest = &topic{
	path: "/requests/{id}", section: "/requests", trail: below("requests.title", "/requests"), reported: true,
	read: func(ctx context.Context, s *server, f *form) error {
		r, _, err := s.reader.Request(ctx, f.id)
		if err == nil {
			f.request, f.history, f.person = &r, r.Record, r.Record.Person()
		}
		return err
	},
}

// The fields hold what is due, so approving and amending are one form.
var approveForm = formKind{
	name: commands.ApproveRequest{}.Name(), topic: aboutRequest,
	prefill: func(f *form) bool {
		f.setAddress(f.request.Due(f.person).Address)
		if f.request.Kind == request.Move {
			f.Set("on", f.env.Date(f.request.Wish.On))
		}
		return true
	},
	obstacle: unapprovable,
	fields: func(f *form) templ.Component {
		asked := requestSubject(f.request, true, otherDecisions(f)...)
		if f.hopeless {
			return asked
		}
		fields := []templ.Component{f.addressInput()}
		if f.Has("on") {
			fields = append(fields, f.date("on", "move.on", false))
		}
		return templ.Join(asked, group("approve.legend", "approve.legend_hint", fields...))
	},
	reason: func(f *form) templ.Component { return f.answerField("approve", true) },
	action: func(f *form) commands.Action {
		return commands.ApproveRequest{RequestTarget: f.requestTarget(), Version: f.number("version"), Address: new(f.address()), On: f.given("on")}
	},
}

// unapprovable stops an approval that would record an address a second time.
func unapprovable(f *form) domain.Refusal {
	found, fulfilled := f.request.Fulfilled(f.person)
	switch refusal := undecidable(f); {
	case refusal != nil || !fulfilled:
		return refusal
	case found.On.IsZero():
		return domain.Refusal{{Code: "request.fulfilled"}}
	default:
		return domain.Refusal{{Code: "request.fulfilled_from", Day: found.On}}
	}
}

func otherDecisions(f *form) (links []ui.Link) {
	if f.request == nil || undecidable(f) != nil {
		return nil
	}
	if f.request.MayBeDone(f.history.History) {
		links = append(links, f.link("close-as-done.title", requestURL(f.id, "close-as-done")))
	}
	return append(links, f.link("approve.decline_instead", requestURL(f.id, "decline")))
}

func requestURL(id uuid.UUID, action string) string { return "/requests/" + id.String() + "/" + action }

var closeAsDoneForm = formKind{
	name: commands.CloseRequestAsDone{}.Name(), topic: aboutRequest,
	obstacle: func(f *form) domain.Refusal {
		if refusal := undecidable(f); refusal != nil || f.request.MayBeDone(f.history.History) {
			return refusal
		}
		return domain.Refusal{{Code: "request.not_done"}}
	},
	fields: func(f *form) templ.Component { return requestSubject(f.request, true) },
	reason: func(f *form) templ.Component { return f.answerField("close-as-done", true) },
	action: func(f *form) commands.Action { return commands.CloseRequestAsDone{RequestTarget: f.requestTarget()} },
}

var declineForm = formKind{
	name: commands.DeclineRequest{}.Name(), topic: aboutRequest, obstacle: undecidable,
	fields: func(f *form) templ.Component { return requestSubject(f.request, true) },
	reason: func(f *form) templ.Component { return f.answerField("decline", false) },
	action: func(f *form) commands.Action { return commands.DeclineRequest{RequestTarget: f.requestTarget()} },
}

func undecidable(f *form) domain.Refusal { return f.request.Obstacle(decider(f.env)) }

func (f *form) answerField(kind string, optional bool) templ.Component {
	return ui.Input(f.Form, ui.Field{Name: "reason", Label: f.env.Text(kind + ".answer"), Hint: f.env.Text("request.answer_hint"), Optional: optional})
}
