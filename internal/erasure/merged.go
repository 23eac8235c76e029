package erasure

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// This file follows merges. Records that are merged are one person, and go together.
// A merge that was undone has left copies in a record that stays, and only those go.

// changing returns the one copy of a person that the command saves.
func (p *Plan) changing(h domain.History) *domain.Person {
	for _, person := range slices.Concat(p.own, p.Set.People) {
		if person.ID() == h.ID {
			return person
		}
	}
	person := h.Person()
	p.Set.People, p.subjects = append(p.Set.People, person), including(p.subjects, h.ID)
	return person
}

// eraseMerged takes the other records of the people who are erased.
func (p *Plan) eraseMerged(ctx context.Context, people []domain.History) ([]domain.History, error) {
	merged, err := eventstore.MergedWith(ctx, p.q, people...)
	if err != nil {
		return nil, err
	}
	merged = slices.DeleteFunc(merged, func(h domain.History) bool { return slices.Contains(p.people, h.ID) })
	for _, h := range merged {
		person := p.changing(h)
		last := person.DetailsOn(domain.Always().Last)
		p.people, p.merged = append(p.people, h.ID), append(p.merged, Record{h.ID, last.Number, last.Name})
		if err := person.Erase(); err != nil {
			return nil, err
		}
	}
	return merged, nil
}

// Record is a further record of someone who is erased.
type Record struct {
	Person uuid.UUID
	Number string
	Name   domain.Name
}

// copier is a record that another was once merged into.
type copier struct {
	domain.History
	from uuid.UUID
}

// copiers returns the records that still have copies from some others in their history, and those that copied from them in turn.
func (p *Plan) copiers(ctx context.Context, sources ...domain.History) (found []copier, _ error) {
	seen := map[[2]uuid.UUID]bool{}
	for sources = slices.Clone(sources); len(sources) > 0; sources = sources[1:] {
		from := sources[0]
		for _, c := range from.Changes {
			back, undone := c.Event.(domain.MergedBack)
			if !undone || seen[[2]uuid.UUID{from.ID, back.From}] {
				continue
			}
			seen[[2]uuid.UUID{from.ID, back.From}] = true
			h, err := eventstore.History(ctx, p.q, back.From)
			if err != nil {
				return nil, err
			}
			found, sources = append(found, copier{h, from.ID}), append(sources, h)
		}
	}
	return slices.DeleteFunc(found, func(c copier) bool { return slices.Contains(p.people, c.ID) }), nil
}

// blankUndoneMerges takes what others have copied of the people who are erased.
func (p *Plan) blankUndoneMerges(ctx context.Context, people []domain.History) error {
	copiers, err := p.copiers(ctx, people...)
	if err != nil {
		return err
	}
	for _, c := range copiers {
		versions := c.UndoneMerges(c.from)
		if len(versions) == 0 { // an earlier erasure has taken them
			continue
		}
		person := p.changing(c.History)
		for _, trail := range c.Trails() {
			if person.Returned(trail.Residence) && slices.Contains(versions, trail.Changes[0].Version) {
				if err := p.alsoRedact(c.History, trail.Residence); err != nil {
					return err
				}
			}
		}
		person.BlankMerges(versions)
		for _, version := range versions {
			p.copies = append(p.copies, c.Changes[version-1].Position)
		}
	}
	return nil
}

// redactMerged blanks an address in all the records of its person, and wherever an undone merge has copied it.
func (p *Plan) redactMerged(ctx context.Context, r redaction) error {
	h, err := eventstore.History(ctx, p.q, r.person)
	if err != nil {
		return err
	}
	records, err := eventstore.MergedWith(ctx, p.q, h)
	if err != nil {
		return err
	}
	records = append(records, h)
	var (
		pairs []domain.SameAddress
		all   []uuid.UUID
	)
	for _, record := range records {
		all = append(all, record.ID)
		for _, merge := range record.Person().Merges() {
			pairs = append(pairs, merge.Same...)
		}
	}
	if err := p.checkHolds(ctx, all); err != nil {
		return err
	}
	ids := []uuid.UUID{r.residence}
	for i := 0; i < len(ids); i++ { // it grows
		for _, pair := range pairs {
			if pair.Survivor == ids[i] || pair.Other == ids[i] {
				ids = including(including(ids, pair.Survivor), pair.Other)
			}
		}
	}
	copiers, err := p.copiers(ctx, records...)
	if err != nil {
		return err
	}
	for _, c := range copiers {
		if slices.ContainsFunc(ids, c.Person().Returned) {
			records = append(records, c.History)
		}
	}
	for _, record := range records {
		for _, trail := range record.Trails() {
			if slices.Contains(ids, trail.Residence) {
				if err := p.alsoRedact(record, trail.Residence); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (p *Plan) alsoRedact(h domain.History, residence uuid.UUID) error {
	planned := slices.ContainsFunc(p.redactions, func(r redaction) bool { return r.person == h.ID && r.residence == residence })
	if planned || slices.Contains(p.people, h.ID) {
		return nil
	}
	p.redactions = append(p.redactions, redaction{person: h.ID, residence: residence})
	return p.changing(h).RedactAddress(residence)
}
