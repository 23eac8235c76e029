package requests

import (
	"context"
	"net/http"
	"slices"

	"domicile/domain"
	"domicile/domain/request"
	"domicile/internal/eventstore"
	"domicile/internal/listing"
	"domicile/projections"
	"domicile/web/internal/history"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/internal/record"
	"domicile/web/ui"
)

type inbox struct {
	*lists.Filters
	projections.RequestList
	reported page.Reporting // the reports have the approval that led here
}

func (s server) requests(w http.ResponseWriter, r *http.Request, f *lists.Filters, query projections.RequestsQuery) (err error) {
	v := inbox{Filters: f}
	if f.Valid() {
		if v.RequestList, err = s.Reader.Requests(r.Context(), query); err != nil {
			return err
		}
		if v.reported, err = s.Reporting(r.Context(), v.saved()); err != nil {
			return err
		}
	}
	return page.Render(w, r, f.Status(), inboxPage(v))
}

// saved is the position of the decision that led here, or 0.
func (v inbox) saved() int64 {
	return page.JustSaved(v.Env, v.Freshness, v.Env.Saved.Kind == eventstore.RequestKind && !page.SavedOne(v.Env, request.Submitted{}, request.Withdrawn{}))
}

func (v inbox) statusOptions() []ui.Option {
	var options []ui.Option
	for _, status := range listing.RequestStatuses {
		options = append(options, ui.Option{Value: string(status), Label: v.Env.Text("request." + string(status))})
	}
	return options
}

func decider(env ui.Env) request.Decider {
	return request.Decider{Account: env.User.Account, Person: env.User.Person}
}

func requester(env ui.Env, r projections.Request) string {
	return r.Record.Person().DetailsOn(env.Today).Name.Full()
}

// requesterDetails tells two employees of one name apart.
func requesterDetails(env ui.Env, r projections.Request) string {
	person := r.Record.Person()
	return page.Join(" · ", person.Numbers().Current, person.PhaseOn(env.Today).Assignment.Department)
}

// wishStory sets what was asked for beside what the employee saw.
func wishStory(env ui.Env, r projections.Request) history.Story {
	n := history.Narrator{Env: env}
	if r.Kind == request.Contact {
		n.Say("change", "asked_contact")
		n.CompareFacts(domain.Details{Particulars: r.OldContact}, domain.Details{Particulars: r.Wish.Contact.Particulars})
		return n.Story
	}
	if r.Record.Withheld {
		n.Say("change", "asked_withheld")
		return n.Story
	}
	if r.Kind == request.Correction {
		n.Say("correction", "asked_correction", "City", r.Wish.Address.City)
		n.CompareAddresses(r.Old, r.Wish.Address)
		return n.Story
	}
	n.Say("move", "asked_move", "City", r.Wish.Address.City)
	n.Comparisons = []history.Comparison{{Label: env.Text("label.address"), Old: n.Address(r.Old), New: n.Address(r.Wish.Address)}}
	n.Show("label.from", env.Date(r.Wish.On))
	return n.Story
}

// outcome picks the words for where a request stands.
func outcome(r projections.Request) string {
	if r.AlreadyDone {
		return "request.done"
	}
	return "request." + string(r.Status)
}

// withheld reports whether the user may not read what is asked for, and so cannot decide on it.
func withheld(r projections.Request) bool { return r.Record.Withheld && r.Kind != request.Contact }

func fulfilled(r projections.Request) bool {
	_, ok := r.Fulfilled(r.Record.Person())
	return ok
}

// amendments sets what was approved beside what was asked for, where they differ.
// What the office had changed before it approved is no amendment.
func amendments(env ui.Env, r projections.Request) []history.Comparison {
	if r.Granted == (request.Wish{}) {
		return nil
	}
	n, before, asked := history.Narrator{Env: env}, r.BeforeDecision(), r.Wish
	if !r.AlreadyDone {
		asked = r.Due(before)
	}
	n.CompareAddresses(asked.Address, r.Granted.Address)
	n.CompareDays("label.from", asked.On, r.Granted.On)
	contact := before.DetailsOn(env.Today).Particulars
	n.CompareFacts(domain.Details{Particulars: asked.Contact.Over(contact)}, domain.Details{Particulars: r.Granted.Contact.Over(contact)})
	return n.Comparisons
}

// overtakers tells the changes to the addresses that the employee had not seen.
func overtakers(env ui.Env, r projections.Request) []history.Story {
	changes := r.Overtakers()
	if len(changes) == 0 {
		return nil
	}
	return slices.DeleteFunc(history.Stories(env, r.Record, r.PersonVersion), func(s history.Story) bool {
		return !slices.ContainsFunc(changes, func(c domain.Change) bool { return c.Version == s.Version })
	})
}

// OnPersonPage shows the person's open requests to those who can decide them.
func OnPersonPage(ctx context.Context, s *page.Server, v record.View, to *record.Addition) error {
	if v.Env.OpenRequests == 0 {
		return nil
	}
	open, err := s.Reader.Requests(ctx, projections.RequestsQuery{Status: request.StatusOpen, Person: v.ID()})
	for _, r := range open.Items {
		to.Notices = append(to.Notices, openRequestNotice(r))
	}
	return err
}
