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
			sameDay := other.from == f.from && (f.kind != renaming || shareAPart(f, other))
			if other != f && (sameDay || overlaps) {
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

func shareAPart(a, b *fact) bool {
	for i := range a.parts {
		if a.parts[i] && b.parts[i] {
			return true
		}
	}
	return false
}

func (p *person) add(f fact) bool {
	if p.facts = append(p.facts, &f); !p.listed() || !p.sound() {
		p.facts = p.facts[:len(p.facts)-1]
		return false
	}
	back := f
	back.retracted = true
	p.changes = append(p.changes, change{before: map[*fact]fact{&f: back}, created: &f})
	return true
}

// alter changes some facts together. It can do nothing to a retracted one but bring it back.
func (p *person) alter(to map[*fact]fact) bool {
	before, allowed := map[*fact]fact{}, len(to) > 0
	for f := range to {
		allowed = allowed && (p.listed() || f.kind == registration) && (f.of == nil || !f.of.retracted)
	}
	for f, altered := range to {
		altered.id = f.id
		before[f], *f = *f, altered
		allowed = allowed && *f != before[f] && (!f.retracted || !before[f].retracted)
	}
	if !allowed || !p.sound() {
		for f, old := range before {
			*f = old
		}
		return false
	}
	p.changes = append(p.changes, change{before: before})
	return true
}

func (p *person) edit(f *fact, today day, alter func(*fact)) bool {
	old, altered := *f, *f
	if alter(&altered); !p.alter(map[*fact]fact{f: altered}) {
		return false
	}
	if f.kind == residence && f.retracted {
		p.corrections = append(p.corrections, correction{today, f.address.country})
	} else if f.kind == residence && f.from != old.from && old.from != "" {
		p.countCorrection(correction{today, f.address.country})
	}
	return true
}

// countCorrection counts the last change as one that an undo cancels.
func (p *person) countCorrection(c correction) {
	p.corrections, p.changes[len(p.changes)-1].correction = append(p.corrections, c), &c
}

// correct mends each wrong part in the fact that set it, and a street also where the facts next to that have the same.
func (p *person) correct(wording *fact, to address, today day) bool {
	r, on := wording, day("")
	if wording.of != nil {
		r, on = wording.of, wording.from
	}
	mended := map[*fact]fact{}
	mend := func(f *fact, part int) {
		if _, begun := mended[f]; !begun {
			mended[f] = *f
		}
		altered := mended[f]
		*altered.address.parts()[part] = *to.parts()[part]
		mended[f] = altered
	}
	for part, right := range to.parts() {
		source := p.source(r, part, on)
		wrong := *source.address.parts()[part]
		if wrong == *right {
			continue
		}
		if mend(source, part); part > 0 {
			continue
		}
		streets := slices.DeleteFunc(append([]*fact{r}, p.live(renaming, r)...), func(f *fact) bool { return f != r && !f.parts[0] })
		for _, step := range []int{-1, 1} {
			for i := slices.Index(streets, source) + step; 0 <= i && i < len(streets) && streets[i].address.street == wrong; i += step {
				mend(streets[i], part)
			}
		}
	}
	if wording.retracted || !p.alter(mended) {
		return false
	}
	p.countCorrection(correction{today, to.country})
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
	home, _ := p.home(on)
	old, f := p.addressOn(on), fact{kind: renaming, of: r, address: to, from: on}
	for i, part := range to.parts() {
		f.parts[i] = *part != *old.parts()[i]
	}
	return home == r && on != r.from && to != old && to.country == old.country && p.add(f)
}

// changeText gives a new name or department.
func (p *person) changeText(k kind, to string, on day) bool {
	return p.latest(k, nil, on).text != to && p.add(fact{kind: k, text: to, from: on})
}

// stands reports whether a change is in effect: no later one that is in effect has undone it.
func (p *person) stands(version int) bool {
	for later := version + 1; later <= len(p.changes); later++ {
		if p.changes[later-1].reverses == version && p.stands(later) {
			return false
		}
	}
	return true
}

func (p *person) undo(version int, today day) bool {
	mistake := p.changes[version-1]
	if !p.stands(version) {
		return false
	}
	for v := version + 1; v <= len(p.changes); v++ {
		later := p.changes[v-1]
		if !p.stands(v) || later.reverses >= version {
			continue
		}
		for f := range mistake.before {
			_, touched := later.before[f]
			if touched || f.kind == registration || f == mistake.created && later.created != nil && later.created.of == f {
				return false
			}
		}
	}
	if !p.alter(mistake.before) {
		return false
	}
	undo := &p.changes[len(p.changes)-1]
	undo.reverses, undo.correction = version, mistake.correction
	if c := mistake.correction; c != nil && p.undosBehind(version)%2 == 0 {
		i := slices.Index(p.corrections, *c)
		p.corrections = slices.Delete(p.corrections, i, i+1)
	} else if c != nil {
		p.corrections = append(p.corrections, *c)
	}
	for f := range mistake.before {
		if f.kind == residence && f.retracted {
			p.corrections = append(p.corrections, correction{today, f.address.country})
		}
	}
	return true
}

// undosBehind counts the undos that lead from a change back to one that is none.
func (p *person) undosBehind(version int) int {
	if reversed := p.changes[version-1].reverses; reversed != 0 {
		return 1 + p.undosBehind(reversed)
	}
	return 0
}
