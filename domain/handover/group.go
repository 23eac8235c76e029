package handover

import (
	"cmp"
	"maps"
	"slices"

	"github.com/google/uuid"
)

// Payroll is a group's identity, which outlasts its name. Whatever is kept for a group,
// as its rows are, keeps this beside the name, and asks [Ledger.NameOf] what that group is called now.
type Payroll = uuid.UUID

// groups is what the renamings add up to. A group that none has touched is in none of the maps.
type groups struct {
	named  map[string]Payroll  // the names that renamings have given, present and former
	titles map[Payroll]string  // each one's present name or, for a part, its last
	partOf map[Payroll]Payroll // those that were united with another. They stay parts, so that this can be undone
}

// Payroll returns the identity behind a present or former name.
func (g *groups) Payroll(group string) Payroll {
	if p, found := g.named[group]; found {
		return p
	}
	return uuid.NewSHA1(LedgerID(), []byte(group))
}

// NameOf returns the present name of a group, given the name under which it was known.
func (g *groups) NameOf(p Payroll, known string) string { return cmp.Or(g.titles[g.whole(p)], known) }

// Name returns the present name for a former one, and any other name as it is.
func (g *groups) Name(group string) string {
	if len(g.titles) == 0 {
		return group
	}
	return g.NameOf(g.Payroll(group), group)
}

func (g *groups) whole(p Payroll) Payroll {
	for {
		next, united := g.partOf[p]
		if !united {
			return p
		}
		p = next
	}
}

// reach is the payrolls that something is about. Nil is all of them.
type reach []Payroll

// reachOf returns a group with all its parts or, for "", everybody.
func (g *groups) reachOf(group string) reach {
	if group == "" {
		return nil
	}
	whole := g.whole(g.Payroll(group))
	parts := slices.DeleteFunc(slices.Collect(maps.Keys(g.partOf)), func(p Payroll) bool { return g.whole(p) != whole })
	return append(parts, whole)
}

func (r reach) has(p Payroll) bool { return r == nil || slices.Contains(r, p) }

func (r reach) overlaps(other reach) bool { return other == nil || slices.ContainsFunc(other, r.has) }

func (r reach) covers(other reach) bool {
	return r == nil || other != nil && !slices.ContainsFunc(other, func(p Payroll) bool { return !r.has(p) })
}
