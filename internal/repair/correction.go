package repair

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/batch"
	"domicile/internal/platform/country"
	"domicile/projections"
)

// Correction mends the postcode, the region or the city's spelling of addresses that the data-quality report finds fault with.
type Correction struct {
	Fault    projections.FaultKind
	Wordings []uuid.UUID // the selected findings, unless All is set
	All      bool
	Country  string // narrows them down; may be empty
	Value    string // for all of them; without one, each address that has a proposal takes it
}

// Kind implements [Request].
func (Correction) Kind() batch.Kind { return batch.Correction }

// Correctable reports whether findings of a kind can be corrected together.
func Correctable(kind projections.FaultKind) bool {
	return kind == projections.DoubtfulPostcode || kind == projections.DoubtfulRegion || kind == projections.CitySpelling
}

func (c Correction) search(ctx context.Context, r *Repairer) (scope, error) {
	c, err := c.parse()
	if err != nil {
		return scope{}, err
	}
	var (
		found     scope
		selected  = setOf(c.Wordings)
		faulty    = map[uuid.UUID][]projections.Fault{} // by person
		countries = map[string]bool{}
	)
	query := projections.DataQualityQuery{Today: r.office.Settings(ctx).Today, Kind: c.Fault, Country: c.Country}
	fresh, err := projections.AllFindings(query).Each(ctx, r.reader, func(f projections.Finding, _ projections.Freshness) error {
		if c.All || selected[f.Wording] {
			if faulty[f.Person] == nil {
				found.people = append(found.people, f.Person)
			}
			faulty[f.Person], countries[f.Country] = append(faulty[f.Person], f.Fault), true
			delete(selected, f.Wording)
		}
		return nil
	})
	if err == nil && c.Value != "" && len(countries) > 1 {
		err = domain.Refusal{{Field: "value", Code: "correction.countries"}}
	}
	// The report's position, not the log's: whoever it has yet to see was in no preview.
	found.position, found.needless, found.leftOut = fresh.Position, len(selected), fresh.Gaps.LeftOut
	found.step = func(h domain.History) commands.Step {
		return correct(h, func(w domain.Wording, a domain.Address) domain.Address { return c.apply(a, w.ID, faulty[h.ID]) })
	}
	if err == nil && c.Fault == projections.CitySpelling && c.Value != "" {
		return c.respell(ctx, r, found, faulty)
	}
	return found, err
}

func (c Correction) parse() (Correction, error) {
	var problems domain.Refusal
	code, known := country.Find(c.Country)
	if c.Country != "" && !known {
		problems = append(problems, domain.Problem{Field: "in_country", Code: "country.unknown", Value: c.Country})
	}
	if !Correctable(c.Fault) {
		problems = append(problems, domain.Problem{Field: "kind", Code: "correction.kind"})
	}
	if c.All == (len(c.Wordings) > 0) {
		problems = append(problems, domain.Problem{Code: "correction.selection"})
	}
	if c.Country, c.Value = code, tidy(c.Value); c.Value == "" && c.Fault == projections.DoubtfulRegion {
		problems = append(problems, domain.Problem{Field: "value", Code: "correction.region"})
	}
	if problems = append(problems, commands.CheckAddressPart(string(c.Fault), "value", c.Value)...); len(problems) > 0 {
		return c, problems
	}
	return c, nil
}

// correct gives each wording what mend makes of its address.
func correct(h domain.History, mend func(domain.Wording, domain.Address) domain.Address) (step commands.Step) {
	p := h.Person()
	for _, residence := range p.Timeline() {
		for _, w := range residence.Wordings {
			// Each correction is tried out, because it may mend the next wording too.
			present, _ := p.Entered(w.ID)
			if to := mend(w, present.Value); to != present.Value && p.CorrectAddress(w.ID, to) == nil {
				step = append(step, commands.CorrectAddress{Target: targetOf(h), Wording: w.ID.String(), Address: commands.Address(to)})
			}
		}
	}
	return step
}

// apply looks for the fault again, because the report may be behind the address.
func (c Correction) apply(a domain.Address, wording uuid.UUID, faults []projections.Fault) domain.Address {
	i := slices.IndexFunc(faults, func(f projections.Fault) bool { return f.Wording == wording })
	if i < 0 {
		return a
	}
	if f := faults[i]; f.Kind == projections.CitySpelling && a.City == f.Value && a.Country == f.Country {
		a.City = cmp.Or(c.Value, f.Hint)
	}
	for _, doubt := range a.Doubts() {
		switch {
		case doubt.Field != string(c.Fault):
		case c.Fault == projections.DoubtfulRegion:
			a.Region = c.Value
		case c.Value != "":
			a.PostalCode = country.Of(a.Country).TidyPostcode(c.Value)
		case doubt.Code == country.PostcodeZeros:
			a.PostalCode = doubt.Hint
		}
	}
	return a
}
