package importer

import (
	"context"
	"slices"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// recallMerged goes through all that a person's merged records ever said, so that a file which still has
// them under the other number or spelling finds the survivor, and changes nothing back. It returns those records.
func (im *Importer) recallMerged(ctx context.Context, h domain.History, record *domain.Person, remember func(*domain.Person, domain.History)) ([]domain.History, error) {
	if !record.Listed() || len(record.Merges()) == 0 {
		return nil, nil
	}
	merged, err := eventstore.MergedWith(ctx, im.pool, h)
	for _, other := range merged {
		for p := range states(other, other.Person()) {
			remember(p, other)
		}
	}
	return merged, err
}

// addMerged counts an address that both records had as a former spelling of the survivor's.
func (im *Importer) addMerged(ctx context.Context, k *past, h domain.History) error {
	merged, err := im.recallMerged(ctx, h, k.record, func(p *domain.Person, of domain.History) { k.remember(p, of.Changes[0].RecordedOn) })
	if len(merged) == 0 {
		return err
	}
	for _, record := range slices.Backward(append([]domain.History{h}, merged...)) { // a chain begins at the far end
		for _, merge := range record.Person().Merges() {
			for _, same := range merge.Same {
				for i := range k.addresses {
					if k.addresses[i].residence == same.Other {
						k.addresses[i].residence = same.Survivor
					}
				}
			}
		}
	}
	return err
}
