package requests

import (
	"context"
	"slices"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/request"
	"domicile/projections"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

var aboutRequest = &form.Topic{
	Path: "/requests/{id}", Section: "/requests", Trail: form.Below("requests.title", "/requests"), Reported: true,
	Read: func(ctx context.Context, s *page.Server, f *form.Form) error {
		r, _, err := s.Reader.Request(ctx, f.ID)
		if err == nil {
			f.Keep(&r)
			f.History, f.Person = r.Record, r.Record.Person()
		}
		return err
	},
}

// The fields hold what is due, so approving and amending are one form.
var approveForm = form.Kind{
	Name: commands.ApproveRequest{}.Name(), Topic: aboutRequest,
	Prefill: func(f *form.Form) bool {
		if r := requestOf(f); r.Kind == request.Contact {
			f.SetFacts(domain.Details{Particulars: r.Wish.Contact.Particulars}, slices.DeleteFunc(domain.ContactFacts(), func(fact domain.Fact) bool {
				return !slices.Contains(r.Wish.Contact.Changed.Names(), fact.Name)
			})...)
			return true
		}
		f.SetAddress(requestOf(f).Due(f.Person).Address)
		if requestOf(f).Kind == request.Move {
			f.Set("on", f.Env.Date(requestOf(f).Wish.On))
		}
		return true
	},
	Obstacle: unapprovable,
	Fields: func(f *form.Form) templ.Component {
		asked := requestSubject(requestOf(f), true, otherDecisions(f)...)
		if f.Hopeless {
			return asked
		}
		fields := []templ.Component{f.AddressInput()}
		if contact := contactFields(f); len(contact) > 0 {
			fields = []templ.Component{f.AllFacts(contact...)}
		} else if f.Has("on") {
			fields = append(fields, f.Date("on", "move.on", false))
		}
		return templ.Join(asked, page.Fieldset("approve.legend", "approve.legend_hint", fields...))
	},
	Reason: func(f *form.Form) templ.Component { return answerField(f, "approve", true) },
	Action: func(f *form.Form) commands.Action {
		approval := commands.ApproveRequest{RequestTarget: requestTarget(f), Version: f.Number("version"), On: f.Given("on")}
		if len(contactFields(f)) == 0 {
			approval.Address = new(f.Address())
		}
		return commands.WithFacts(approval, f.GivenFact)
	},
}

// contactFields are those that the form has, which it knows even while the request cannot be read.
func contactFields(f *form.Form) []domain.Fact {
	return slices.DeleteFunc(domain.ContactFacts(), func(fact domain.Fact) bool { return !f.Has(fact.Name) })
}

// unapprovable stops an approval that would record an address a second time.
func unapprovable(f *form.Form) domain.Refusal {
	found, fulfilled := requestOf(f).Fulfilled(f.Person)
	switch refusal := undecidable(f); {
	case refusal != nil || !fulfilled:
		return refusal
	case requestOf(f).Kind == request.Contact:
		return domain.Refusal{{Code: "request.fulfilled_contact"}}
	case found.On.IsZero():
		return domain.Refusal{{Code: "request.fulfilled"}}
	default:
		return domain.Refusal{{Code: "request.fulfilled_from", Day: found.On}}
	}
}

func otherDecisions(f *form.Form) (links []ui.Link) {
	if requestOf(f) == nil || undecidable(f) != nil {
		return nil
	}
	if requestOf(f).MayBeDone(f.History.History) {
		links = append(links, f.Link("close-as-done.title", requestURL(f.ID, "close-as-done")))
	}
	return append(links, f.Link("approve.decline_instead", requestURL(f.ID, "decline")))
}

func requestURL(id uuid.UUID, action string) string { return "/requests/" + id.String() + "/" + action }

var closeAsDoneForm = form.Kind{
	Name: commands.CloseRequestAsDone{}.Name(), Topic: aboutRequest,
	Obstacle: func(f *form.Form) domain.Refusal {
		if refusal := undecidable(f); refusal != nil || requestOf(f).MayBeDone(f.History.History) {
			return refusal
		}
		return domain.Refusal{{Code: "request.not_done"}}
	},
	Fields: func(f *form.Form) templ.Component { return requestSubject(requestOf(f), true) },
	Reason: func(f *form.Form) templ.Component { return answerField(f, "close-as-done", true) },
	Action: func(f *form.Form) commands.Action {
		return commands.CloseRequestAsDone{RequestTarget: requestTarget(f)}
	},
}

var declineForm = form.Kind{
	Name: commands.DeclineRequest{}.Name(), Topic: aboutRequest, Obstacle: undecidable,
	Fields: func(f *form.Form) templ.Component { return requestSubject(requestOf(f), true) },
	Reason: func(f *form.Form) templ.Component { return answerField(f, "decline", false) },
	Action: func(f *form.Form) commands.Action { return commands.DeclineRequest{RequestTarget: requestTarget(f)} },
}

func undecidable(f *form.Form) domain.Refusal {
	if withheld(*requestOf(f)) {
		return domain.Refusal{{Code: "right.request"}}
	}
	return requestOf(f).Obstacle(decider(f.Env))
}

func answerField(f *form.Form, kind string, optional bool) templ.Component {
	return ui.Input(f.Form, ui.Field{Name: "reason", Label: f.Env.Text(kind + ".answer"), Hint: f.Env.Text("request.answer_hint"), Optional: optional})
}

func requestOf(f *form.Form) *projections.Request { return form.Kept[projections.Request](f) }
