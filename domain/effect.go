package domain

import (
	"iter"
	"slices"

	"cloud.google.com/go/civil"
)

// Effect is what one change did. Before and After are excerpts of the person ([Person.Excerpt]) that differ
// exactly as the whole person did. So comparing them costs the same after 500 moves as after five.
type Effect struct {
	Change
	Before, After *Person
}

// Effects yields the effect of each change after a version. The excerpts move on with the loop, so they must not be kept.
func (h History) Effects(after int) iter.Seq[Effect] {
	return func(yield func(Effect) bool) {
		old, now := NewPerson(h.ID), NewPerson(h.ID)
		for _, c := range h.Changes {
			now.Replay(c)
			if c.Version > after {
				days := affectedDays(c.Event, &old.state, &now.state)
				if !yield(Effect{c, old.Excerpt(days), now.Excerpt(days)}) {
					return
				}
			}
			old.Replay(c)
		}
	}
}

// Excerpt returns the person without the residences, names and transfers that have no bearing on some days.
// About those days, and the day before them, it says what the person says. It is for reading, until the person changes.
func (p *Person) Excerpt(days Period) *Person {
	part := &Person{id: p.id, version: p.version, state: p.state}
	part.state.Names = p.state.Names.excerpt(days)
	part.state.Assignments = p.state.Assignments.excerpt(days)
	part.state.Residences = p.state.Residences.excerpt(days)
	return part
}

// excerpt keeps what begins on the days, and what holds as they begin.
func (s series[T]) excerpt(days Period) (part series[T]) {
	if len(s) < 2 || days == Always() {
		return s
	}
	var zero T
	eve := days.First.AddDays(-1)
	holding := []*entry[T]{s.latest(anyFact, eve)}
	for _, p := range zero.parts() {
		holding = append(holding, s.latest(p.fact, eve))
	}
	for i := range s {
		if e := &s[i]; days.Contains(e.From) || slices.Contains(holding, e) {
			part = append(part, *e)
		}
	}
	return part
}

// excerpt keeps one residence more on either side, since each ends where the next begins.
func (rs residences) excerpt(days Period) (part residences) {
	days, simple := rs.widen(days)
	if !simple || days == Always() {
		return rs
	}
	for i := range rs {
		if since := rs[i].Since; days.Contains(since) || since.Before(Always().First) {
			part = append(part, rs[i])
		}
	}
	return part
}

// widen extends some days to the first days of the residences before and after them. The order is not simple
// if one is said to come before the residence without a first day, whose place then depends on all the others.
func (rs residences) widen(days Period) (wide Period, simple bool) {
	wide = Always()
	for i := range rs {
		switch r := &rs[i]; {
		case r.Retracted:
		case r.BeforeFirst:
			return Always(), false
		case r.Since.Before(days.First):
			wide.First = later(wide.First, r.Since)
		case r.Since.After(days.Last):
			wide.Last = earlier(wide.Last, r.Since)
		}
	}
	return wide, true
}

// affectedDays returns days outside of which an event has changed nothing. It may return more than it must.
func affectedDays(e Event, old, now *state) Period {
	touched := e.touches()
	only := func(kinds ...itemKind) bool {
		return len(touched) > 0 && !slices.ContainsFunc(touched, func(i item) bool { return !slices.Contains(kinds, i.kind) })
	}
	switch {
	case only(residenceItem, renamingItem):
		return changedDays(old.Residences, now.Residences, (*residence).equal, residences.affectedDays)
	case only(nameItem):
		return changedDays(old.Names, now.Names, (*entry[Name]).equal, series[Name].affectedDays)
	case only(transferItem):
		return changedDays(old.Assignments, now.Assignments, (*entry[Assignment]).equal, series[Assignment].affectedDays)
	default:
		return Always()
	}
}

// changedDays spans the days affected by every item that differs between two lists, as it was and as it is.
func changedDays[S ~[]E, E any](old, now S, equal func(a, b *E) bool, affectedDays func(S, *E) Period) Period {
	days := Period{First: Always().Last, Last: Always().First}
	for i := range max(len(old), len(now)) {
		if i < len(old) && i < len(now) && equal(&old[i], &now[i]) {
			continue
		}
		for _, list := range []S{old, now} {
			if i < len(list) {
				more := affectedDays(list, &list[i])
				days = Period{earlier(days.First, more.First), later(days.Last, more.Last)}
			}
		}
	}
	return days
}

func (e *entry[T]) equal(other *entry[T]) bool { return *e == *other }

func (r *residence) equal(other *residence) bool {
	return r.ID == other.ID && r.Since == other.Since && r.KnownOn == other.KnownOn && r.BeforeFirst == other.BeforeFirst &&
		r.Retracted == other.Retracted && slices.Equal(r.Wordings, other.Wordings)
}

// affectedDays run from an entry until each of its facts changes again.
func (s series[T]) affectedDays(e *entry[T]) Period {
	var zero T
	days := Period{later(e.From, Always().First), later(s.next(anyFact, e.From), Always().First)}
	for _, p := range zero.parts() {
		if e.holds()&p.fact != 0 {
			days.Last = later(days.Last, s.next(p.fact, e.From))
		}
	}
	return days
}

// next returns the first day after another on which a fact changes, or the end of time.
func (s series[T]) next(fact FactSet, after civil.Date) civil.Date {
	next := Always().Last
	for i := range s {
		if e := &s[i]; !e.Retracted && e.holds()&fact != 0 && e.From.After(after) {
			next = earlier(next, e.From)
		}
	}
	return next
}

// affectedDays take in the residence before, whose last day depends on r.
func (rs residences) affectedDays(r *residence) Period {
	if r.BeforeFirst {
		return Always()
	}
	days, _ := rs.widen(Period{r.Since, r.Since})
	return days
}
