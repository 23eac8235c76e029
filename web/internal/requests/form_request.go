package requests

import (
	"context"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/internal/people"
	"domicile/web/ui"
)

// aboutMe is the topic of an employee's requests. The person is always the user's own.
var aboutMe = &form.Topic{
	Path: "/me", Section: "/me", Own: true, Trail: form.Below("me.title", "/me"),
	Read: form.ReadPerson,
}

var requestMoveForm = form.Kind{
	Name: commands.RequestMove{}.Name(), Topic: aboutMe, Propose: people.ProposeCountry, Reason: noteToOffice,
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(
			f.About("person.today", people.TodayLines),
			page.Fieldset("move.new_address", "", f.AddressInput()),
			f.Date("on", "move.on", false),
		)
	},
	Action: func(f *form.Form) commands.Action {
		return commands.RequestMove{Target: f.Target(), Address: f.Address(), On: f.Get("on")}
	},
}

var requestCorrectionForm = form.Kind{
	Name: commands.RequestCorrection{}.Name(), Topic: aboutMe, Reason: noteToOffice,
	Prefill: people.CorrectAddressForm.Prefill, Fields: people.CorrectAddressForm.Fields,
	Action: func(f *form.Form) commands.Action {
		return commands.RequestCorrection{Target: f.Target(), Wording: f.Get("item"), Address: f.Address()}
	},
}

var requestContactForm = form.Kind{
	Name: commands.RequestContact{}.Name(), Topic: aboutMe, Reason: noteToOffice,
	Prefill: people.ChangeContactForm.Prefill, Fields: people.ChangeContactForm.Fields,
	Action: func(f *form.Form) commands.Action {
		return commands.WithFacts(commands.RequestContact{Target: f.Target()}, f.GivenFact)
	},
}

func noteToOffice(f *form.Form) templ.Component {
	return ui.Input(f.Form, ui.Field{Name: "reason", Label: f.Env.Text("request.note_label"), Optional: true})
}

var withdrawForm = form.Kind{
	Name: commands.WithdrawRequest{}.Name(), Reason: form.NoReason,
	Topic: &form.Topic{
		Path: "/me/requests/{id}", Section: "/me", Trail: aboutMe.Trail,
		// Someone else's request is answered as one that does not exist.
		Read: func(ctx context.Context, s *page.Server, f *form.Form) error {
			r, _, err := s.Reader.Request(ctx, f.ID)
			if err == nil && (f.Env.User.Person == uuid.Nil || r.Person != f.Env.User.Person) {
				return commands.ErrNotFound
			} else if err == nil {
				f.Keep(&r)
			}
			return err
		},
	},
	Fields: func(f *form.Form) templ.Component { return requestSubject(requestOf(f), false) },
	Action: func(f *form.Form) commands.Action { return commands.WithdrawRequest{RequestTarget: requestTarget(f)} },
}

func requestTarget(f *form.Form) commands.RequestTarget {
	return commands.RequestTarget{Request: f.ID, Options: f.Options()}
}
