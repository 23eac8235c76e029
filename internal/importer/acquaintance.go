package importer

import (
	"context"
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

const readChunk = 2000

// acquaintance is a person in the register who has something in common with a row.
type acquaintance struct {
	// As of today.
	details     domain.Details
	address     domain.Address
	since       civil.Date
	employments []domain.Employment
	held        []string // the numbers that are theirs, present or former

	// Every trait that they ever had, even by mistake, so that an old file still finds them.
	numbers, names, emails, homes []string

	matched bool
}

// acquaintances reads the log, because the lists keep nothing that was corrected away.
func (im *Importer) acquaintances(ctx context.Context, rows []*row, today civil.Date) ([]*acquaintance, error) {
	mentioned := make(map[string]bool, len(rows))
	for _, r := range rows {
		mentioned[r.traits.number], mentioned[r.traits.name], mentioned[r.traits.email] = true, true, true
	}
	isMentioned := func(trait string) bool { return trait != "" && mentioned[trait] }

	var people []*acquaintance
	for after := uuid.Nil; ; {
		ids, err := eventstore.StreamsAfter(ctx, im.Pool, eventstore.PersonKind, after, readChunk)
		if err != nil || len(ids) == 0 {
			return people, err
		}
		histories, err := eventstore.Histories(ctx, im.Pool, ids, eventstore.Latest)
		if err != nil {
			return nil, err
		}
		for _, h := range histories {
			a, listed := recall(h, today)
			if listed && slices.ContainsFunc(slices.Concat(a.numbers, a.names, a.emails), isMentioned) {
				people = append(people, a)
			}
		}
		after = ids[len(ids)-1]
	}
}

// recall looks at the person after each change, and so needs to know no kind of event.
func recall(h domain.History, today civil.Date) (_ *acquaintance, listed bool) {
	a, p := &acquaintance{}, domain.NewPerson(h.ID)
	for _, change := range h.Changes {
		p.Replay(change)
		a.remember(p)
	}
	a.details, a.employments = p.DetailsOn(today), p.Employments()
	if r, ok := p.Timeline().On(today); ok {
		a.address, a.since = r.WordingOn(today).Address, r.Since
	} else if timeline := p.Timeline(); len(timeline) > 0 { // they have yet to move in
		a.address, a.since = timeline[0].WordingOn(today).Address, timeline[0].Since
	}
	for _, n := range p.Numbers().All() {
		a.held = append(a.held, caseless(n))
	}
	return a, p.Listed()
}

func (a *acquaintance) remember(p *domain.Person) {
	add(&a.numbers, caseless(p.Numbers().Current))
	add(&a.emails, caseless(p.Email()))
	for _, name := range p.Names() {
		add(&a.names, nameTrait(name.Value))
	}
	timeline := p.Timeline()
	if len(timeline) == 0 {
		add(&a.homes, "")
	}
	for _, r := range timeline {
		for _, w := range r.Wordings {
			add(&a.homes, homeTrait(w.Address))
		}
	}
}

func add(set *[]string, trait string) {
	if !slices.Contains(*set, trait) {
		*set = append(*set, trait)
	}
}
