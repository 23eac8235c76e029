package model_test

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"domicile/commands"
	"domicile/domain"
)

// merge is what the model keeps of one, in a change of each record.
type merge struct {
	survivor, other *person
	versions        map[*person]int
	brought         []*fact
	email           string // the survivor's before
}

func (r *run) target(p *person) commands.Target {
	return commands.Target{Person: r.ids[p], Version: len(p.changes), Options: commands.Options{AcceptWarnings: true}}
}

func (r *run) send(c commands.Command, allowed bool) commands.Receipt {
	receipt, err := r.app.Commands.Send(r.t.Context(), c)
	r.t.Logf("%s %+v: %v", c.Name(), c, err)
	if _, refused := errors.AsType[domain.Refusal](err); allowed && err != nil || !allowed && !refused {
		r.t.Fatalf("the register answers %s with the error %v, but the model says allowed = %t", c.Name(), err, allowed)
	}
	return receipt
}

func (r *run) merge(p *person) {
	other := oneOf(r, "other", r.people...)
	c := commands.MergePeople{Target: r.target(p), Other: r.ids[other].String(), OtherVersion: len(other.changes)}
	taken := map[kind]bool{name: oneOf(r, "their name", false, true), department: oneOf(r, "their department", false, true)}
	for _, k := range []kind{name, department} {
		if taken[k] {
			c.FromOther = append(c.FromOther, map[kind]string{name: "family_name", department: "department"}[k])
		}
	}
	allowed := p.merge(other, taken, r.today())
	if r.send(c, allowed); allowed {
		r.merges++
		r.compare(1)
	}
}

// whileMerged is the turn of a record that was merged away. It takes nothing but the undo.
func (r *run) whileMerged(p *person) {
	if oneOf(r, "undo the merge", false, false, true) {
		c := commands.Undo{Target: r.target(p), Change: p.mergedBy.versions[p]}
		if allowed, known := p.mergedBy.undo(); known {
			r.send(c, allowed)
		}
		return
	}
	r.send(commands.MovePerson{Target: r.target(p), Address: r.address().typed(), On: string(r.day())}, false)
}

func (p *person) merge(other *person, taken map[kind]bool, today day) bool {
	if p == other || !p.listed() || !other.listed() {
		return false
	}
	known, was := len(p.facts), map[*fact]fact{}
	for _, f := range p.facts {
		was[f] = *f
	}
	p.mergeTexts(other, name, taken[name], today)
	p.mergeTexts(other, department, taken[department], today)
	p.mergeEmployments(other)
	p.mergeResidences(other)

	m := &merge{survivor: p, other: other, brought: slices.Clone(p.facts[known:])}
	touched := map[*fact]fact{}
	for _, f := range p.facts {
		if old, had := was[f]; !had || old != *f {
			touched[f] = old
			if f.of != nil {
				touched[f.of] = was[f.of]
			}
		}
	}
	for _, f := range p.facts { // a residence is copied with its renamings
		if _, ok := touched[f.of]; ok {
			touched[f] = was[f]
		}
	}
	if !p.sound() {
		m.restore(touched)
		return false
	}
	m.email, p.email = p.email, cmp.Or(p.email, other.email)
	p.changes, other.changes = append(p.changes, change{before: touched, merge: m}), append(other.changes, change{merge: m})
	m.versions, other.mergedBy = map[*person]int{p: len(p.changes), other: len(other.changes)}, m
	return true
}

func (m *merge) restore(before map[*fact]fact) {
	m.survivor.facts = slices.DeleteFunc(slices.Clone(m.survivor.facts), func(f *fact) bool { return slices.Contains(m.brought, f) })
	for f, old := range before {
		if !slices.Contains(m.brought, f) {
			*f = old
		}
	}
}

func (p *person) bring(f fact) *fact {
	p.facts = append(p.facts, &f)
	return &f
}

func (p *person) begins(k kind, on day) bool {
	return slices.ContainsFunc(p.live(k, nil), func(f *fact) bool { return f.from == on })
}

// mergeTexts takes the past from one record, and what is planned from both.
func (p *person) mergeTexts(other *person, k kind, taken bool, today day) {
	ours, theirs := p.latest(k, nil, today), other.latest(k, nil, today)
	if taken || ours.text == theirs.text && ours.from == "" && theirs.from != "" {
		for _, f := range p.live(k, nil) {
			if f.from == "" {
				f.text = other.latest(k, nil, "").text
			} else if f.from <= today {
				f.retracted = true
			}
		}
		for _, f := range other.live(k, nil) {
			if f.from != "" && f.from <= today {
				p.bring(*f)
			}
		}
	}
	for _, f := range other.live(k, nil) {
		if f.from > today && f.text != p.latest(k, nil, f.from).text && !p.begins(k, f.from) {
			p.bring(*f)
		}
	}
}

func (p *person) mergeEmployments(other *person) {
	overlap := func(a, b *fact) bool {
		return (a.until == "" || b.from <= a.until) && (b.until == "" || a.from <= b.until)
	}
	for _, theirs := range other.live(employment, nil) {
		own := p.live(employment, nil)
		if i := slices.IndexFunc(own, func(f *fact) bool { return overlap(f, theirs) }); i < 0 {
			p.bring(*theirs)
		} else if own[i].from == "" {
			own[i].from = theirs.from
		}
	}
}

// sameStay asks day by day whether two residences are one.
func (p *person) sameStay(ours stay, other *person, theirs stay) bool {
	overlap, places, shared := false, map[address]bool{}, false
	place := func(a address) address { return address{a.street, "", a.city, a.country} }
	for _, on := range probes {
		if home, _ := p.home(on); home == ours.fact {
			places[place(p.addressOn(on))] = true
		}
	}
	for _, on := range probes {
		if home, _ := other.home(on); home == theirs.fact {
			own, _ := p.home(on)
			overlap, shared = overlap || own == ours.fact, shared || places[place(other.addressOn(on))]
		}
	}
	first, last := min(ours.start, theirs.start), max(ours.start, theirs.start)
	movedBetween := slices.ContainsFunc(append(p.stays(), other.stays()...), func(s stay) bool { return first < s.from && s.from < last })
	return overlap && shared && (first == "" || !movedBetween)
}

func (p *person) mergeResidences(other *person) {
	free, undated := p.stays(), p.begins(residence, "")
	var united [][2]*fact
	var further []*fact
	for _, theirs := range slices.Backward(other.stays()) {
		var partner *fact
		for _, ours := range free {
			if p.sameStay(ours, other, theirs) && (partner == nil || partner.from != theirs.from) {
				partner = ours.fact
			}
		}
		if partner == nil {
			further = slices.Insert(further, 0, theirs.fact)
		} else {
			united, free = append(united, [2]*fact{partner, theirs.fact}), slices.DeleteFunc(free, func(s stay) bool { return s.fact == partner })
		}
	}
	bringRenamings := func(from, to *fact) {
		for _, f := range other.live(renaming, from) {
			p.bring(*f).of = to
		}
	}
	for _, pair := range united {
		ours, theirs := pair[0], pair[1]
		if ours.from == "" && !p.begins(residence, theirs.from) {
			ours.from = theirs.from
		}
		if len(other.live(renaming, theirs)) > 0 && !slices.ContainsFunc(p.facts, func(f *fact) bool { return f.of == ours }) {
			ours.address = theirs.address
			bringRenamings(theirs, ours)
		}
	}
	for _, theirs := range further {
		copied := *theirs
		copied.retracted, copied.beforeFirst = p.begins(residence, theirs.from), theirs.beforeFirst && !undated
		bringRenamings(theirs, p.bring(copied))
	}
}

// undo knows no answer if the merge's facts were changed and changed back, which leaves traces that the model does not follow.
func (m *merge) undo() (allowed, known bool) {
	p, version := m.survivor, m.versions[m.survivor]
	if !p.stands(version) || !p.listed() {
		return false, true
	}
	before, known := p.changes[version-1].before, true
	for v := version + 1; v <= len(p.changes); v++ {
		later := p.changes[v-1]
		touches := slices.ContainsFunc(slices.Collect(maps.Keys(later.before)), func(f *fact) bool {
			_, same := before[f]
			_, below := before[f.of]
			return same || below
		})
		if (touches || later.merge != nil) && p.stands(v) && later.reverses < version {
			return false, true
		}
		known = known && !touches
	}
	if !known {
		return false, false
	}
	facts, merged := p.facts, map[*fact]fact{}
	for f := range before {
		merged[f] = *f
	}
	if m.restore(before); !p.sound() {
		for f, value := range merged {
			*f = value
		}
		p.facts = facts
		return false, true
	}
	p.email, p.changes = m.email, append(p.changes, change{before: merged, merge: m, reverses: version})
	m.other.changes, m.other.mergedBy = append(m.other.changes, change{merge: m, reverses: m.versions[m.other]}), nil
	return true, true
}
