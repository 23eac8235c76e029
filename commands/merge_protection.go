package commands

import (
	"context"
	"slices"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// protectMerged gives all the records of a merged person the same protection, since each has their addresses in its history.
// A merge protects them all if one was protected, and its undo lifts nothing. Otherwise they follow the survivor.
func (u *unitOfWork) protectMerged(ctx context.Context) error {
	for _, p := range slices.Clone(u.changed.People) {
		has := func(e domain.Event) bool {
			return slices.ContainsFunc(p.Unsaved(), func(c domain.Change) bool { return c.Event.Type() == e.Type() })
		}
		merging := has(domain.PersonMerged{})
		if len(p.Merges()) == 0 || !merging && !has(domain.PersonProtected{}) && !has(domain.ProtectionLifted{}) {
			continue
		}
		records, err := u.recordsOf(ctx, p)
		if err != nil {
			return err
		}
		protected := p.Protected() || merging && slices.ContainsFunc(records, (*domain.Person).Protected)
		for _, record := range records {
			change := record.Unprotect
			if protected {
				change = record.Protect
			}
			if record.Protected() == protected {
				continue
			}
			if err := change(); err != nil {
				return err
			}
			if !slices.Contains(u.changed.People, record) {
				u.changed.People = slices.Insert(u.changed.People, 0, record)
			}
		}
	}
	return nil
}

// recordsOf returns a survivor and all that was merged into them, with this command's changes.
func (u *unitOfWork) recordsOf(ctx context.Context, survivor *domain.Person) ([]*domain.Person, error) {
	records := []*domain.Person{survivor}
	for i := 0; i < len(records); i++ { // it grows
		for _, merge := range records[i].Merges() {
			is := func(p *domain.Person) bool { return p.ID() == merge.Other }
			if slices.ContainsFunc(records, is) {
				continue
			}
			if at := slices.IndexFunc(u.changed.People, is); at >= 0 {
				records = append(records, u.changed.People[at])
				continue
			}
			h, err := eventstore.History(ctx, u.store.Querier(), merge.Other)
			if err != nil {
				return nil, err
			}
			records = append(records, h.Person())
		}
	}
	return records, nil
}
