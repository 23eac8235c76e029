package model_test

import (
	"cmp"
	"slices"
	"time"
)

// The model uses nothing of the product. It keeps a flat list of facts and answers for one day at a time,
// where the product works with periods and totals.

// day is written as 2026-03-01, so that days compare as text. The empty day is unknown, and before all others.
type day string

func (d day) plus(years, days int) day {
	t, err := time.Parse(time.DateOnly, string(d))
	if err != nil {
		panic(err)
	}
	return day(t.AddDate(years, 0, days).Format(time.DateOnly))
}

type address struct{ street, postcode, city, country string }

func (a *address) parts() [4]*string { return [4]*string{&a.street, &a.postcode, &a.city, &a.country} }

// kind is also the name under which an event holds the id of such a fact.
type kind string

const (
	registration kind = "registration"
	residence    kind = "residence"
	renaming     kind = "renaming"
	name         kind = "name_change"
	department   kind = "transfer"
	employment   kind = "employment"
)

// fact is one thing that was entered about a person.
type fact struct {
	kind      kind
	from      day
	retracted bool

	until       day // of an employment
	text        string
	address     address
	parts       [4]bool // those of the address that a renaming changes
	of          *fact   // the residence of a renaming
	knownOn     day     // when a residence without a first day was entered
	beforeFirst bool

	id string // as the register named it
}

type person struct {
	number, email string
	facts         []*fact // the registration comes first
	changes       []change
	corrections   []correction // those that are not undone
	mergedBy      *merge       // set while the record is merged away
}

// change is one event: the facts that it touched, as they were before it.
type change struct {
	before     map[*fact]fact
	created    *fact
	merge      *merge      // that it is, or undoes
	reverses   int         // a version, or 0
	correction *correction // that it counts as, or takes back
}

type correction struct {
	on      day
	country string
}

func (p *person) listed() bool { return !p.facts[0].retracted && p.mergedBy == nil }

// live returns the facts of a kind that are not retracted, by date.
func (p *person) live(k kind, of *fact) []*fact {
	live := slices.DeleteFunc(slices.Clone(p.facts), func(f *fact) bool { return f.kind != k || f.of != of || f.retracted })
	slices.SortStableFunc(live, func(a, b *fact) int { return cmp.Compare(a.from, b.from) })
	return live
}

// latest returns the fact of a kind that began last by a day, or nil.
func (p *person) latest(k kind, of *fact, on day) (found *fact) {
	for _, f := range p.live(k, of) {
		if f.from <= on {
			found = f
		}
	}
	return found
}

func (p *person) lastEmployment() *fact { return p.latest(employment, nil, "9999-12-31") }

func (p *person) employed(on day) bool {
	e := p.latest(employment, nil, on)
	return e != nil && (e.until == "" || on <= e.until)
}

// stay is a residence, and the day from which it counts.
type stay struct {
	*fact
	start day
}

// stays puts a residence without a first day after all that are said to have come before it.
// It then counts from the day it was entered, but has at least the day before the next.
func (p *person) stays() []stay {
	var stays []stay
	for _, r := range p.live(residence, nil) {
		stays = append(stays, stay{r, r.from})
	}
	if len(stays) == 0 || stays[0].from != "" {
		return stays
	}
	undated, dated := stays[0], stays[1:]
	for i, s := range slices.Backward(dated) {
		if s.beforeFirst && s.from < undated.knownOn {
			undated.start = undated.knownOn
			if i+1 < len(dated) {
				undated.start = min(undated.start, dated[i+1].from.plus(0, -1))
			}
			return slices.Insert(dated, i+1, undated)
		}
	}
	return stays
}

// home returns the residence of a day and the fact that words its address then, or nil twice.
func (p *person) home(on day) (r, wording *fact) {
	for _, s := range p.stays() {
		if s.start <= on {
			r = s.fact
		}
	}
	if r == nil {
		return nil, nil
	}
	return r, cmp.Or(p.latest(renaming, r, on), r)
}

// addressOn is zero without an address. It takes each part from the last fact that set it.
func (p *person) addressOn(on day) (a address) {
	if r, _ := p.home(on); r != nil {
		for i, part := range a.parts() {
			*part = *p.source(r, i, on).address.parts()[i]
		}
	}
	return a
}

func (p *person) source(r *fact, part int, on day) *fact {
	source := r
	for _, f := range p.live(renaming, r) {
		if f.from <= on && f.parts[part] {
			source = f
		}
	}
	return source
}

// until is the last day of a residence, which is known only if the first day of the next is.
func (p *person) until(r *fact) day {
	stays := p.stays()
	if next := slices.IndexFunc(stays, func(s stay) bool { return s.fact == r }) + 1; next < len(stays) && stays[next].from != "" {
		return stays[next].from.plus(0, -1)
	}
	return ""
}
