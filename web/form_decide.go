package web

import (
	"context"

	"github.com/a-h/templ"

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

// The fields hold what was asked for, so approving and amending are one form.
var approveForm = formKind{
	name: commands.ApproveRequest{}.Name(), topic: aboutRequest,
	prefill: func(f *form) bool {
		f.setAddress(f.request.Wish.Address)
		if f.request.Kind == request.Move {
			f.Set("on", f.env.Date(f.request.Wish.On))
		}
		return true
	},
	obstacle: undecidable,
	fields: func(f *form) templ.Component {
		if f.hopeless {
			return requestSubject(f.request, true)
		}
		asked := requestSubject(f.request, true, f.link("approve.decline_instead", "/requests/"+f.id.String()+"/decline"))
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
