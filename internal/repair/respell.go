package repair

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/platform/country"
	"domicile/projections"
)

// respell widens a correction that gives a city a spelling of the user's own. The addresses with the usual spelling
// are no findings, but they take it too: otherwise the corrected ones would be findings again.
func (c Correction) respell(ctx context.Context, r *Repairer, found scope, faulty map[uuid.UUID][]projections.Fault) (scope, error) {
	code, usual := "", map[string]bool{}
	for _, id := range found.people {
		for _, f := range faulty[id] {
			if country.CityKey(f.Value) != country.CityKey(c.Value) {
				return scope{}, domain.Refusal{{Field: "value", Code: "correction.other_city", Value: c.Value, Hint: f.Value}}
			}
			code, usual[f.Hint] = f.Country, true
		}
	}
	if delete(usual, c.Value); len(usual) == 0 {
		return found, nil
	}
	today := r.office.Settings(ctx).Today
	follows := func(a domain.Address) bool { return a.Country == code && usual[a.City] }
	others, _, err := r.reader.Residents(ctx, code, today, follows)
	found.people = append(found.people, slices.DeleteFunc(others, func(id uuid.UUID) bool { return faulty[id] != nil })...)
	found.step = func(h domain.History) commands.Step {
		return correct(h, func(w domain.Wording, a domain.Address) domain.Address {
			if follows(a) && !w.Period.Last.Before(today) {
				a.City = c.Value
			}
			return c.apply(a, w.ID, faulty[h.ID])
		})
	}
	return found, err
}
