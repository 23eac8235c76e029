package model_test

import "slices"

// Each rule reports whether the change is allowed, and makes it only then.

// sound is what no change may break.
func (p *person) sound() bool {
	for _, f := range p.facts {
		if f.retracted {
			continue
		}
		for _, other := range p.live(f.kind, f.of) {
			overlaps := f.kind == employment && f.from <= other.from && (f.until == "" || other.from <= f.until)
			if other != f && (other.from == f.from || overlaps) {
				return false
			}
		}
		if f.until != "" && f.until < f.from {
			return false
		}
	}
	stays := p.stays()
	for i := 1; i < len(stays); i++ {
		if stays[i].start <= stays[i-1].start {
			return false
		}
	}
	return p.lastEmployment() != nil
}

func (p *person) add(f fact) bool {
	if p.facts = append(p.facts, &f); !p.listed() || !p.sound() {
		p.facts = p.facts[:len(p.facts)-1]
		return false
	}
	back := f
	back.retracted = true
	p.changes = append(p.changes, change{&f, back, true})
	return true
}

// edit can do nothing to a retracted fact but bring it back.
func (p *person) edit(f *fact, today day, alter func(*fact)) bool {
	old := *f
	if !p.listed() && f.kind != registration || f.of != nil && f.of.retracted {
		return false
	}
	alter(f)
	if f.id = old.id; *f == old || old.retracted && f.retracted || !p.sound() {
		*f = old
		return false
	}
	p.changes = append(p.changes, change{f, old, false})
	if f.address != old.address || f.kind == residence && (f.retracted || f.from != old.from && old.from != "") {
		p.corrections = append(p.corrections, correction{today, f.address.country})
	}
	return true
}

func (p *person) move(to address, on day, beforeFirst bool, today day) bool {
	stays := p.stays()
	if on == "" {
		return len(stays) == 0 && p.add(fact{kind: residence, address: to, knownOn: today})
	}
	undated := slices.IndexFunc(stays, func(s stay) bool { return s.from == "" })
	if beforeFirst {
		afterUndated := undated >= 0 && on >= stays[undated].knownOn
		if afterUndated || slices.ContainsFunc(stays[undated+1:], func(s stay) bool { return s.from < on }) {
			return false
		}
	}
	// Whatever precedes a residence that came before the undated one came before that too.
	beforeFirst = beforeFirst || undated > 0 && on < stays[undated-1].from
	return p.addressOn(on) != to && p.add(fact{kind: residence, address: to, from: on, beforeFirst: beforeFirst})
}

func (p *person) rename(r *fact, to address, on day) bool {
	home, wording := p.home(on)
	return home == r && on != r.from && to != wording.address && to.country == wording.address.country &&
		p.add(fact{kind: renaming, of: r, address: to, from: on})
}

// changeText gives a new name or department.
func (p *person) changeText(k kind, to string, on day) bool {
	return p.latest(k, nil, on).text != to && p.add(fact{kind: k, text: to, from: on})
}

func (p *person) undo(version int, today day) bool {
	mistake := p.changes[version-1]
	for _, later := range p.changes[version:] {
		takenAlong := mistake.fact.kind == registration || mistake.created && later.created && later.fact.of == mistake.fact
		if later.fact == mistake.fact || takenAlong {
			return false
		}
	}
	return p.edit(mistake.fact, today, func(f *fact) { *f = mistake.back })
}
