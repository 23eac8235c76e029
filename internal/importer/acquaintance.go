package importer

import (
	"cmp"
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
	Someone
	record    *domain.Person
	email     string
	held      []string // the numbers that are theirs, present or former
	overtaken bool     // they have changed since the preview

	// Every trait that they ever had, even by mistake, so that an old file still finds them.
	numbers, names, emails, homes []string
	// Every value that they ever had or are going to have, so that an old file changes nothing back.
	values    []value
	addresses []pastAddress

	matched, suspected bool
}

type value struct {
	field Field
	text  string
}

type pastAddress struct {
	domain.Address
	residence uuid.UUID
	from      civil.Date // the residence's first day then or, if that was unknown, the day of registration
}

// acquaintances reads the log, because the lists keep nothing that was corrected away.
// Strangers are the present staff who have nothing in common with any row.
func (im *Importer) acquaintances(ctx context.Context, rows []*entry, today civil.Date, previewed *int64) (people []*acquaintance, strangers []Someone, _ error) {
	mentioned := map[string]bool{}
	for _, r := range rows {
		mentioned[r.traits.number], mentioned[r.traits.name], mentioned[r.traits.email] = true, true, true
		mentioned[bare(r.traits.number)] = true
	}
	isMentioned := func(trait string) bool { return trait != "" && mentioned[trait] }

	for ids, err := range eventstore.Streams(ctx, im.pool, eventstore.PersonKind, readChunk) {
		var histories []domain.History
		if err == nil {
			histories, err = eventstore.Histories(ctx, im.pool, ids, eventstore.Latest)
		}
		if err != nil {
			return nil, nil, err
		}
		for _, h := range histories {
			a := recall(h, today)
			a.overtaken = previewed != nil && h.Changes[len(h.Changes)-1].Position > *previewed
			switch {
			case !a.record.Listed() && !a.overtaken: // someone retracted since the preview must not come in as new
			case slices.ContainsFunc(slices.Concat(a.numbers, a.names, a.emails), isMentioned), isMentioned(bare(a.Number)):
				people = append(people, a)
			case a.onStaff(today):
				strangers = append(strangers, a.Someone)
			}
		}
	}
	return people, strangers, nil
}

func (a *acquaintance) onStaff(today civil.Date) bool {
	phase := a.record.PhaseOn(today)
	return a.record.Listed() && (phase.Status != domain.Left || !phase.PlannedRehire(today).IsZero())
}

// recall looks at the person after each change, and so needs to know no kind of event.
// It forgets a batch that was undone as a whole, so that its file can be imported again.
func recall(h domain.History, today civil.Date) *acquaintance {
	undone := map[int64]bool{}
	for _, c := range slices.Backward(h.Changes) {
		if c.Reverses != 0 && c.Batch != uuid.Nil && !undone[c.Position] {
			undone[c.Reverses], undone[c.Position] = true, true
		}
	}
	a, registered := &acquaintance{record: h.Person()}, h.Changes[0].RecordedOn
	for e := range h.Effects(0) {
		if !undone[e.Position] {
			a.remember(e.After, registered)
		}
	}
	if len(undone) > 0 {
		a.remember(a.record, registered)
	}
	details := a.record.DetailsOn(today)
	a.Someone, a.email = Someone{h.ID, details.Number, details.Name}, details.Email
	for _, n := range a.record.Numbers().All() {
		a.held = append(a.held, caseless(n))
	}
	return a
}

func (a *acquaintance) remember(p *domain.Person, registered civil.Date) {
	add(&a.numbers, caseless(p.Numbers().Current))
	add(&a.emails, caseless(p.Email()))
	for _, name := range p.Names() {
		add(&a.names, nameTrait(name.Value))
		a.note(wholeName, name.Value.Full())
	}
	for _, assignment := range p.Assignments() {
		details := p.DetailsOn(assignment.From)
		for _, fact := range domain.FactsIn(plainGroups, details) {
			a.note(Field(fact.Name), spelling(fact, fact.Of(details)))
		}
	}
	for _, e := range p.Employments() {
		a.note(hiredOn, iso(e.HiredOn))
		a.note(leftOn, iso(e.LeftOn))
	}
	for _, postal := range p.PostalAddresses() {
		a.note(postalStreet, postalText(postal.Address))
		a.note(postalFrom, iso(postal.From))
		a.note(postalUntil, iso(postal.Until))
	}
	timeline := p.Timeline()
	if len(timeline) == 0 {
		add(&a.homes, "")
	}
	for _, r := range timeline {
		for _, w := range r.Wordings {
			add(&a.homes, homeTrait(w.Address))
			add(&a.addresses, pastAddress{w.Address, r.ID, cmp.Or(r.Since, registered)})
		}
	}
}

func (a *acquaintance) note(f Field, text string) {
	if text != "" && f != number { // those are traits
		add(&a.values, value{f, visible(text)})
	}
}

func (a *acquaintance) had(f Field, text string) bool {
	return slices.Contains(a.values, value{f, visible(text)})
}

func add[T comparable](set *[]T, member T) {
	if !slices.Contains(*set, member) {
		*set = append(*set, member)
	}
}
