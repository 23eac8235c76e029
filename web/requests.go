package web

import (
	"cmp"
	"net/http"
	"slices"

	"domicile/domain"
	"domicile/domain/request"
	"domicile/internal/eventstore"
	"domicile/projections"
	"domicile/web/ui"
)

const anyStatus request.Status = "all"

var requestStatuses = []request.Status{request.StatusOpen, request.StatusApproved, request.StatusDeclined, request.StatusWithdrawn, anyStatus}

type inbox struct {
	*filters
	projections.RequestList
	reported reporting // the reports have the approval that led here
}

func (s *server) requests(w http.ResponseWriter, r *http.Request) error {
	f, err := s.filters(r)
	if err != nil {
		return err
	}
	v := inbox{filters: f}
	query := f.requestsQuery()
	if f.valid() {
		if v.RequestList, err = s.reader.Requests(r.Context(), query); err != nil {
			return err
		}
		if v.reported, err = s.reporting(r.Context(), v.saved()); err != nil {
			return err
		}
	}
	return render(w, r, f.status(), inboxPage(v))
}

// saved is the position of the decision that led here, or 0.
func (v inbox) saved() int64 {
	return justSaved(v.env, v.Freshness, v.env.Saved.Kind == eventstore.RequestKind && !savedOne(v.env, request.Submitted{}, request.Withdrawn{}))
}

func (f *filters) requestsQuery() projections.RequestsQuery {
	query := projections.RequestsQuery{Status: cmp.Or(oneOf(f, "status", requestStatuses...), request.StatusOpen), Paging: f.paging()}
	if query.Status == anyStatus {
		query.Status = ""
	}
	return query
}

func (v inbox) statusOptions() []ui.Option {
	var options []ui.Option
	for _, status := range requestStatuses {
		options = append(options, ui.Option{Value: string(status), Label: v.env.Text("request." + string(status))})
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
	return join(" · ", person.Numbers().Current, person.PhaseOn(env.Today).Assignment.Department)
}

// wishStory sets what was asked for beside what the employee saw.
func wishStory(env ui.Env, r projections.Request) story {
	n := narrator{env: env}
	if r.Kind == request.Correction {
		n.say("correction", "asked_correction", "City", r.Wish.Address.City)
		n.compareAddresses(r.Old, r.Wish.Address)
		return n.story
	}
	n.say("move", "asked_move", "City", r.Wish.Address.City)
	n.comparisons = []comparison{{env.Text("label.address"), n.address(r.Old), n.address(r.Wish.Address)}}
	n.show("label.from", env.Date(r.Wish.On))
	return n.story
}

// outcome picks the words for where a request stands.
func outcome(r projections.Request) string {
	if r.AlreadyDone {
		return "request.done"
	}
	return "request." + string(r.Status)
}

func fulfilled(r projections.Request) bool {
	_, ok := r.Fulfilled(r.Record.Person())
	return ok
}

// amendments sets what was approved beside what was asked for, where they differ.
func amendments(env ui.Env, r projections.Request) []comparison {
	n := narrator{env: env}
	if r.Granted != (request.Wish{}) {
		n.compareAddresses(r.Wish.Address, r.Granted.Address)
		n.compareDays("label.from", r.Wish.On, r.Granted.On)
	}
	return n.comparisons
}

// overtakers tells the changes to the addresses that the employee had not seen.
func overtakers(env ui.Env, r projections.Request) []story {
	changes := r.Overtakers()
	if len(changes) == 0 {
		return nil
	}
	return slices.DeleteFunc(stories(env, r.Record, r.PersonVersion), func(s story) bool {
		return !slices.ContainsFunc(changes, func(c domain.Change) bool { return c.Version == s.Version })
	})
}
