package repair

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/batch"
	"domicile/internal/platform/country"
	"domicile/internal/platform/dates"
	"domicile/internal/platform/search"
)

// Rename gives a street, a city or a postcode its new name from a day, for everyone who lives there then or later.
type Rename struct {
	Place
	NewStreet, NewPostalCode, NewCity string // empty for what stays
	On                                string
	DateOrder                         dates.Order `json:"-"` // in which On is meant
}

// Place is a city or, with a street or a postcode, a part of it. The street has no house number.
type Place struct {
	Country    string `json:"country"`
	City       string `json:"city"`
	Street     string `json:"street,omitempty"`
	PostalCode string `json:"postal_code,omitempty"`
}

// Kind implements [Request].
func (Rename) Kind() batch.Kind { return batch.Rename }

// renaming is a [Rename] that has been read.
type renaming struct {
	Rename
	on           civil.Date
	city, street placeName
}

func (r Rename) search(ctx context.Context, in *Repairer) (scope, error) {
	parsed, err := r.parse(in.office.Settings(ctx).Today)
	if err != nil {
		return scope{}, err
	}
	others := map[string]bool{}
	people, fresh, err := in.reader.Residents(ctx, parsed.Country, parsed.on, func(a domain.Address) bool {
		if !others[a.City] && parsed.mayMean(a) {
			others[a.City] = true
		}
		return parsed.apply(a) != a
	})
	return scope{
		position: fresh.Position, leftOut: fresh.Gaps.LeftOut, people: people, step: parsed.step, doubts: parsed.doubts(),
		otherCities: slices.Sorted(maps.Keys(others)),
	}, err
}

// mayMean reports whether an address would be renamed, had its city been typed with or without its further words.
func (r renaming) mayMean(a domain.Address) bool {
	if !beginsWith(a.City, r.city) && !beginsWith(r.City, nameOf(a.City)) {
		return false
	}
	r.city = nameOf(a.City)
	return r.apply(a) != a
}

// beginsWith reports whether a longer name has a place's name as its first words.
func beginsWith(longer string, name placeName) bool {
	for i, r := range longer {
		if strings.ContainsRune(" (/,-", r) && name.is(longer[:i]) {
			return !name.is(longer)
		}
	}
	return false
}

// doubts only warns, because a number can be part of a name, as in Route 66.
func (r renaming) doubts() []domain.Problem {
	if !seemsNumbered(r.NewStreet) {
		return nil
	}
	return []domain.Problem{{Field: "new_street", Code: "rename.house_number", Value: r.NewStreet, Warning: true}}
}

func (r Rename) parse(today civil.Date) (renaming, error) {
	var problems domain.Refusal
	fail := func(field, code string) { problems = append(problems, domain.Problem{Field: field, Code: code}) }
	for _, text := range []*string{&r.Country, &r.City, &r.Street, &r.PostalCode, &r.NewStreet, &r.NewPostalCode, &r.NewCity} {
		*text = tidy(*text)
	}

	code, known := country.Find(r.Country)
	if r.Country == "" {
		fail("country", "country.missing")
	} else if !known {
		problems = append(problems, domain.Problem{Field: "country", Code: "country.unknown", Value: r.Country})
	}
	if r.City == "" {
		fail("city", "city.missing")
	}
	if r.Street == "" && r.NewStreet != "" {
		fail("street", "rename.which_street")
	}
	if r.NewStreet+r.NewPostalCode+r.NewCity == "" {
		fail("new_street", "rename.nothing_new")
	}
	problems = slices.Concat(problems,
		commands.CheckAddressPart("street", "new_street", r.NewStreet),
		commands.CheckAddressPart("postal_code", "new_postal_code", r.NewPostalCode),
		commands.CheckAddressPart("city", "new_city", r.NewCity))
	on, wrong := commands.Options{DateOrder: r.DateOrder}.ParseOn(r.On, today)
	if problems = append(problems, wrong...); len(problems) > 0 {
		return renaming{}, problems
	}
	r.Country, r.NewPostalCode = code, country.Of(code).TidyPostcode(r.NewPostalCode)
	return renaming{r, on, nameOf(r.City), nameOf(r.Street)}, nil
}

// apply returns an address elsewhere as it is.
func (r renaming) apply(a domain.Address) domain.Address {
	if a.Country != r.Country || !r.city.is(a.City) || r.PostalCode != "" && search.Fold(r.PostalCode) != search.Fold(a.PostalCode) {
		return a
	}
	if r.Street != "" {
		before, after, found := r.street.cut(a.Street)
		if !found {
			return a
		}
		if r.NewStreet != "" {
			a.Street = before + r.NewStreet + after
		}
	}
	a.PostalCode, a.City = cmp.Or(r.NewPostalCode, a.PostalCode), cmp.Or(r.NewCity, a.City)
	return a
}

// step renames each wording from the day, or from its own first day if that is later.
// An address that was entered, or renamed, under the old name after the day never had it, so it is corrected.
func (r renaming) step(h domain.History) (step commands.Step) {
	p := h.Person()
	for _, residence := range p.Timeline() {
		for _, w := range residence.Wordings {
			if w.Period.Last.Before(r.on) {
				continue
			}
			on := r.on
			if on.Before(w.Period.First) {
				on = w.Period.First
			}
			// Each change is tried out, because later wordings follow it.
			present, _ := p.Timeline().Find(residence.ID)
			to := present.WordingOn(on).Address.Amended(w.Address, r.apply(w.Address))
			if p.RenameAddress(residence.ID, to, on) == nil {
				step = append(step, commands.RenameAddress{Target: targetOf(h), Residence: residence.ID.String(), Address: commands.Address(to), On: on.String()})
			} else if p.CorrectAddress(w.ID, to) == nil {
				step = append(step, commands.CorrectAddress{Target: targetOf(h), Wording: w.ID.String(), Address: commands.Address(to)})
			}
		}
	}
	return append(step, r.postalStep(h, p)...)
}
