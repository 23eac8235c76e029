package web

import (
	"context"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/web/ui"
)

// aboutMe is the topic of an employee's requests. The person is always the user's own.
var aboutMe = &topic{
	path: "/me", section: "/me", trail: below("me.title", "/me"),
	read: func(ctx context.Context, s *server, f *form) error { return s.readPerson(ctx, f) },
}

var requestMoveForm = formKind{
	name: commands.RequestMove{}.Name(), topic: aboutMe, propose: moveForm.propose, reason: noteToOffice,
	fields: func(f *form) templ.Component {
		return templ.Join(
			f.about("person.today", todayLines),
			group("move.new_address", "", f.addressInput()),
			f.date("on", "move.on", false),
		)
	},
	action: func(f *form) commands.Action {
		return commands.RequestMove{Target: f.target(), Address: f.address(), On: f.Get("on")}
	},
}

var requestCorrectionForm = formKind{
	name: commands.RequestCorrection{}.Name(), topic: aboutMe, reason: noteToOffice,
	prefill: correctAddressForm.prefill, fields: correctAddressForm.fields,
	action: func(f *form) commands.Action {
		return commands.RequestCorrection{Target: f.target(), Wording: f.Get("item"), Address: f.address()}
	},
}

func noteToOffice(f *form) templ.Component {
	return ui.Input(f.Form, ui.Field{Name: "reason", Label: f.env.Text("request.note_label"), Optional: true})
}

var withdrawForm = formKind{
	name: commands.WithdrawRequest{}.Name(), reason: noReason,
	topic: &topic{
		path: "/me/requests/{id}", section: "/me", trail: aboutMe.trail,
		// Someone else's request is answered as one that does not exist.
		read: func(ctx context.Context, s *server, f *form) error {
			r, _, err := s.reader.Request(ctx, f.id)
			if err == nil && (f.env.User.Person == uuid.Nil || r.Person != f.env.User.Person) {
				return commands.ErrNotFound
			} else if err == nil {
				f.request = &r
			}
			return err
		},
	},
	fields: func(f *form) templ.Component { return requestSubject(f.request, false) },
	action: func(f *form) commands.Action { return commands.WithdrawRequest{RequestTarget: f.requestTarget()} },
}

func (f *form) requestTarget() commands.RequestTarget {
	return commands.RequestTarget{Request: f.id, Options: f.options()}
}
