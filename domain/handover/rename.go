package handover

import (
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
)

// Renaming is a change to the groups themselves. Nobody leaves or joins a payroll by it.
type Renaming struct {
	Kind     RenamingKind
	From, To string
	Repair   uuid.UUID // the batch that gave the people their new value
	TakeBack bool      // it undid an earlier one, from To to From

	part     Payroll // the group that was called From
	reach    reach
	version  int
	position int64
	undone   bool
}

// RenamingKind says what became of a group. The names are in the API.
type RenamingKind string

// The undo of a new name is a new name again.
const (
	NewName    RenamingKind = "renamed"
	Union      RenamingKind = "united"    // From has become a part of To
	Separation RenamingKind = "separated" // To is no longer a part of From
)

// Renamings returns them all, oldest first.
func (l *Ledger) Renamings() []Renaming { return l.renamings }

// FormerNames returns the names that stand for a group which is now called otherwise.
func (l *Ledger) FormerNames() (names []string) {
	for _, r := range l.renamings {
		if l.Name(r.From) != r.From && !slices.Contains(names, r.From) {
			names = append(names, r.From)
		}
	}
	return names
}

// Knows reports whether a group has had a hand-over of its own, or a renaming.
func (l *Ledger) Knows(group string) bool {
	p := l.Payroll(group)
	return l.titles[p] != "" || slices.ContainsFunc(l.handovers, func(h Handover) bool { return slices.Contains(l.reaches[h.Version], p) })
}

// Rename gives a group another name or, if that is another group's, unites it with that one. It records nothing if that
// is done already. inUse says whether anybody has the new name: a former name that nobody has is free to be taken.
func (l *Ledger) Rename(repair uuid.UUID, from, to string, inUse bool) error {
	switch now, other := l.Name(from), l.Name(to); {
	case now == to:
	case now != from:
		return domain.Refusal{{Field: "value", Code: "group.former_name", Value: from, Hint: now}}
	case other != to && other != from && inUse:
		return domain.Refusal{{Field: "new_value", Code: "group.former_name", Value: to, Hint: other}}
	default:
		l.record(GroupRenamed{Repair: repair, From: from, To: to, United: other == to && (inUse || l.Knows(to))})
	}
	return nil
}

// GroupRenamed makes From an alias of To: in people's records, in earlier hand-overs, and wherever it is typed.
type GroupRenamed struct {
	Repair uuid.UUID `json:"repair"`
	From   string    `json:"from"`
	To     string    `json:"to"`
	United bool      `json:"united,omitempty"` // To was a group already
}

func (GroupRenamed) Type() string { return "GroupRenamed" }

func (e GroupRenamed) apply(l *Ledger) {
	r := Renaming{Kind: NewName, From: e.From, To: e.To, Repair: e.Repair, part: l.whole(l.Payroll(e.From))}
	if whole := l.whole(l.Payroll(e.To)); e.United && whole != r.part {
		r.Kind, l.partOf[r.part], l.titles[r.part], l.titles[whole] = Union, whole, e.From, e.To
	} else {
		l.named[e.To], l.titles[r.part] = r.part, e.To
	}
	l.note(r, l.reachOf(e.To))
}

// UndoRenaming takes back the renaming from one name to another, if that still stands.
// It is refused while a later one builds on it.
func (l *Ledger) UndoRenaming(repair uuid.UUID, from, to string) error {
	i := l.standing(from, to)
	if i < 0 {
		return nil
	}
	for _, later := range slices.Backward(l.renamings[i+1:]) {
		builds := later.From == to || later.To == from || later.To == to && l.renamings[i].Kind == NewName
		if builds && !later.TakeBack && !later.undone {
			return domain.Refusal{{Code: "group.renamed_since", Value: later.From, Hint: later.To}}
		}
	}
	l.record(GroupRenamingUndone{Repair: repair, From: from, To: to})
	return nil
}

// GroupRenamingUndone gives a group its name From again. One that was united with To is a payroll of its own again,
// and the hand-overs in between count for both. After a mere renaming, To stays an alias.
type GroupRenamingUndone struct {
	Repair uuid.UUID `json:"repair"`
	From   string    `json:"from"`
	To     string    `json:"to"`
}

func (GroupRenamingUndone) Type() string { return "GroupRenamingUndone" }

func (e GroupRenamingUndone) apply(l *Ledger) {
	i := l.standing(e.From, e.To)
	if i < 0 {
		return
	}
	undone, both := &l.renamings[i], l.reachOf(e.To)
	back := Renaming{Kind: NewName, From: e.To, To: e.From, Repair: e.Repair, TakeBack: true, part: undone.part}
	if undone.undone = true; undone.Kind == Union {
		back.Kind = Separation
		delete(l.partOf, undone.part)
	}
	l.named[e.From], l.titles[undone.part] = undone.part, e.From
	l.note(back, both)
}

func (l *Ledger) standing(from, to string) int {
	for i, r := range slices.Backward(l.renamings) {
		if r.From == from && r.To == to && !r.TakeBack && !r.undone {
			return i
		}
	}
	return -1
}

func (l *Ledger) note(r Renaming, about reach) {
	r.reach, r.version, r.position = about, l.Version(), l.position
	l.renamings = append(l.renamings, r)
}

// RenamedAfter reports whether a group, or for "" any, has been renamed since the ledger had a version.
func (l *Ledger) RenamedAfter(version int, group string) bool {
	about := l.reachOf(group)
	return slices.ContainsFunc(l.renamings, func(r Renaming) bool { return r.version > version && r.reach.overlaps(about) })
}

// News returns the renamings that a closed hand-over was the first to tell its payroll.
func (l *Ledger) News(h Handover) []Renaming { return l.news(l.reaches[h.Version], h.Version) }

// NextNews is [Ledger.News] for the next hand-over of a group.
func (l *Ledger) NextNews(group string) []Renaming { return l.news(l.reachOf(group), l.Version()+1) }

// news leaves out what happened before payroll knew the group at all.
func (l *Ledger) news(about reach, version int) (all []Renaming) {
	for _, r := range l.renamings {
		_, knew := l.latest(func(h Handover, theirs reach) bool { return h.Version < r.version && theirs.overlaps(r.reach) })
		_, told := l.latest(func(h Handover, theirs reach) bool {
			return r.version < h.Version && h.Version < version && theirs.overlaps(r.reach) && theirs.overlaps(about)
		})
		if r.version < version && r.reach.overlaps(about) && knew && !told {
			all = append(all, r)
		}
	}
	return all
}
