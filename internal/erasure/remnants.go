package erasure

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"domicile/domain"
)

// MaxRemnants is how many a preview lists. The surest come first.
const MaxRemnants = 100

// Remnant is a text in another record that names someone who is erased, or has their family name, and stays.
type Remnant struct {
	Person  uuid.UUID // whose record it is in; nil for an account that is nobody's
	Number  string
	Name    domain.Name
	Account string // the user name, if it is in an account
	Held    bool   // the record is under a legal hold
	Field   Field
	Text    string
}

// Field says what kind of value a remnant is.
type Field string

// These names are in the API. Any other fact goes by its own.
const (
	Name    Field = "name"
	Email   Field = "email"
	Address Field = "address"
	Reason  Field = "reason"
	Custom  Field = "custom" // one of the office's own fields
)

// Fields returns those that a remnant can have.
func Fields() (fields []Field) {
	for _, p := range places {
		fields = including(fields, p.field)
	}
	return fields
}

// places are where events have text that may name somebody, and the least weight that is worth a look there.
// A family name alone is not, where it is most likely a street or another person's own.
var places = func() []place {
	all := []place{{Name, `nullif(concat(` + nameInEvent + `, data->>'full_name'), '')`, proof}}
	for _, fact := range domain.PersonFacts(domain.Alone, domain.InParticulars, domain.InAssignment) {
		// A correction and a request have it further down.
		value := fmt.Sprintf(`coalesce(data->>'%[1]s', data #>> '{assignment, %[1]s}', data #>> '{particulars, %[1]s}', data #>> '{wish, contact, %[1]s}')`, fact.Name)
		switch fact.Kind {
		case domain.EmailFact:
			all = append(all, place{Email, `CASE WHEN lower(` + value + `) = ANY($1) THEN ` + value + ` END`, proof})
		case domain.TextFact, domain.UnitFact, domain.PhoneFact:
			all = append(all, place{Field(fact.Name), value, proof})
		case domain.CodeFact, domain.DateFact, domain.PastDateFact: // it is its holder's own
		}
	}
	return append(all,
		place{Custom, `CASE WHEN data ? 'custom' THEN (SELECT string_agg(value, ' · ') FROM jsonb_each_text(data->'custom'))
			WHEN stream_kind = 'fields' THEN nullif(concat_ws(' ', data->>'label', data->>'choices'), '') END`, hint},
		place{Address, `coalesce(data #>> '{address, street}', data #>> '{wish, address, street}')`, proof},
		place{Address, `coalesce(data #>> '{address, extra}', data #>> '{wish, address, extra}')`, hint},
		place{Reason, `CASE WHEN ` + hasRemark + ` THEN ` + remark + ` END`, hint},
	)
}()

type place struct {
	field Field
	sql   string
	least weight
}

// finding is a text with a clue in it, and the events that have it.
type finding struct {
	field     Field
	text      string
	weight    weight
	positions []int64
}

func (p *Plan) findings(ctx context.Context) (found []finding, _ error) {
	values := make([]string, len(places))
	for i, place := range places {
		values[i] = fmt.Sprintf("(%d, %s)", i, place.sql)
	}
	var (
		place     int
		text      string
		positions []int64
	)
	err := forEach(ctx, p.q, []any{&place, &text, &positions}, func() {
		if w := p.sought.weigh(text); w >= places[place].least {
			found = append(found, finding{places[place].field, text, w, slices.Clone(positions)})
		}
	}, `SELECT place, text COLLATE "C", array_agg(position) FROM events, LATERAL (VALUES `+strings.Join(values, ", ")+`) AS typed (place, text)
		WHERE text IS NOT NULL GROUP BY 1, 2`, p.names)
	if err != nil {
		return nil, fmt.Errorf("look for what an erasure leaves: %w", err)
	}
	// The reason of a large import is on very many events, and must not crowd out the rest.
	slices.SortFunc(found, func(a, b finding) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(len(a.positions), len(b.positions)), cmp.Compare(a.text, b.text))
	})
	return found, nil
}

// remnants returns up to one more than [MaxRemnants].
func (p *Plan) remnants(ctx context.Context) (all []Remnant, _ error) {
	found, err := p.findings(ctx)
	if err != nil {
		return nil, err
	}
	var (
		positions []int64
		findings  []*finding // one for each position
	)
	taken := slices.Sorted(slices.Values(p.remarks))
	for i, f := range found {
		for _, position := range f.positions {
			if _, goes := slices.BinarySearch(taken, position); !goes || f.field != Reason {
				positions, findings = append(positions, position), append(findings, &found[i])
			}
		}
	}
	for part := range slices.Chunk(positions, atOnce) {
		entries, err := p.entries(ctx, part)
		if err != nil {
			return nil, err
		}
		for i, position := range part {
			if e, stays := entries[position]; stays && (findings[i].weight == proof || e.foreign(&p.sought, findings[i].text) >= hint) {
				if all = including(all, e.remnant(findings[i])); len(all) > MaxRemnants {
					return all, nil
				}
			}
		}
		findings = findings[len(part):]
	}
	return all, nil
}

func (e entry) remnant(f *finding) Remnant {
	r := Remnant{Account: e.account, Held: e.held, Field: f.field, Text: f.text}
	if e.person != nil {
		latest := e.person.DetailsOn(domain.Always().Last)
		r.Person, r.Number, r.Name = e.person.ID(), latest.Number, latest.Name
	}
	return r
}
