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

// acquaintance is a person in the register who has something in common with a row. It has only what matching needs,
// since all are kept at once. Their [past] is read when their row is judged.
type acquaintance struct {
	Someone
	email string
	held  []string // the numbers that are theirs, present or former

	// Every trait that they ever had, even by mistake, so that an old file still finds them.
	numbers, names, emails, homes []string

	version                     int // at which their row was judged
	onStaff, matched, suspected bool
}

// acquaintances reads the log, because the lists keep nothing that was corrected away.
// Strangers are the present staff who have nothing in common with any row.
func (im *Importer) acquaintances(ctx context.Context, rows []*entry, otherNames []string, today civil.Date, previewed *int64) (people []*acquaintance, strangers []Someone, _ error) {
	obvious, err := im.pairObvious(ctx, rows, today)
	if err != nil {
		return nil, nil, err
	}
	mentioned := map[string]bool{}
	for _, r := range rows {
		if r.person != nil {
			continue
		}
		mentioned[r.traits.number], mentioned[r.traits.name], mentioned[r.traits.email] = true, true, true
		mentioned[bare(r.traits.number)] = true
	}
	for _, name := range otherNames {
		mentioned[name] = true
	}
	isMentioned := func(trait string) bool { return trait != "" && mentioned[trait] }

	for ids, err := range eventstore.Streams(ctx, im.pool, eventstore.PersonKind, readChunk) {
		var histories []domain.History
		if err == nil {
			others := slices.DeleteFunc(slices.Clone(ids), func(id uuid.UUID) bool { return obvious[id] })
			histories, err = eventstore.Histories(ctx, im.pool, others, eventstore.Latest)
		}
		if err != nil {
			return nil, nil, err
		}
		for _, h := range histories {
			record := h.Person()
			a := recall(h, record, today)
			if _, err := im.recallMerged(ctx, h, record, func(p *domain.Person, _ domain.History) { a.remember(p) }); err != nil {
				return nil, nil, err
			}
			switch {
			case !record.Listed() && !changedSince(h, previewed): // someone retracted since the preview must not come in as new
			case slices.ContainsFunc(slices.Concat(a.numbers, a.names, a.emails), isMentioned), isMentioned(bare(a.Number)):
				people = append(people, a)
			case a.onStaff:
				strangers = append(strangers, a.Someone)
			}
		}
	}
	return people, strangers, nil
}

func recall(h domain.History, record *domain.Person, today civil.Date) *acquaintance {
	details, phase := record.DetailsOn(today), record.PhaseOn(today)
	a := &acquaintance{Someone: Someone{h.ID, details.Number, details.Name}, email: details.Email}
	a.onStaff = record.Listed() && (phase.Status != domain.Left || !phase.PlannedRehire(today).IsZero())
	for p := range states(h, record) {
		a.remember(p)
	}
	for _, n := range record.Numbers().All() {
		a.held = append(a.held, caseless(n))
	}
	return a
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

func add[T comparable](set *[]T, member T) {
	if !slices.Contains(*set, member) {
		*set = append(*set, member)
	}
}
