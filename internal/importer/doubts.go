package importer

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/duplicates"
	"domicile/internal/eventstore"
	"domicile/internal/match"
)

// fewNewRows are looked up by their keys. For more, going through the whole register is quicker and takes less memory.
const fewNewRows = 5000

// doubt is whom a new row resembles most, beyond the exact agreements that [matcher] finds.
type doubt struct {
	score  int
	person uuid.UUID // in the register, or nil
	row    *entry    // or an earlier new row

	problem domain.Problem // zero once it is settled
	leftOut bool           // the user has said that another row is the same person
	id      uuid.UUID      // that the row's own person will get, if another row must name them
}

// newRows compares the rows that would register somebody. It holds only their keys, and reads a row again when that is needed.
type newRows struct {
	plan  *Plan
	rows  []*entry
	index match.Index
	few   []match.Profile // of all the rows, if they are few
}

func (n *newRows) profile(place int) match.Profile {
	if place < len(n.few) {
		return n.few[place]
	}
	file := n.plan.File
	v := file.row(file.Rows[file.index(n.rows[place].Number)], n.plan.calendar, n.plan.answers).Values
	return match.Typed(v.Details, v.Address)
}

// doubtNewRows asks about each new row that resembles somebody in the register, or an earlier new row.
// Whoever a row may be is moved from the strangers to the people.
func (im *Importer) doubtNewRows(ctx context.Context, plan *Plan, rows []*entry, people []*acquaintance, strangers []Someone, asks bool,
) ([]*acquaintance, []Someone, error) {
	n := &newRows{plan: plan, rows: slices.DeleteFunc(slices.Clone(rows), func(r *entry) bool { return r.person != nil })}
	if len(n.rows) == 0 {
		return people, strangers, nil
	}
	for len(n.rows) <= fewNewRows && len(n.few) < len(n.rows) {
		n.few = append(n.few, n.profile(len(n.few)))
	}
	n.index = match.NewIndex(len(n.rows), n.profile)
	n.compareWithEachOther()
	if err := im.compareWithRegister(ctx, n); err != nil {
		return nil, nil, err
	}
	suspects, recalled, err := im.suspects(ctx, n, rows, people)
	if err != nil {
		return nil, nil, err
	}
	for _, r := range n.rows {
		if r.doubt != nil && r.doubt.score > 0 {
			r.settle(suspects[r.doubt.person], plan.answers.Choices[r.Number].Identity, asks)
		}
	}
	return append(people, recalled...), slices.DeleteFunc(strangers, func(s Someone) bool { return suspects[s.ID] != nil }), nil
}

// suggest keeps the likeliest. Of equals it keeps the first row, and prefers the register to the file.
func (e *entry) suggest(d doubt) {
	if e.suspect != nil || e.sameNumberAs != 0 || e.samePersonAs != 0 { // one question is enough
		return
	}
	if old := e.doubt; old == nil || d.score > old.score || d.score == old.score && old.row != nil && (d.row == nil || d.row.Number < old.row.Number) {
		e.doubt = &d
	}
}

func (n *newRows) compareWithEachOther() {
	var profiles []match.Profile
	for group := range n.index.Groups() {
		profiles = profiles[:0]
		for i, place := range group {
			profiles = append(profiles, n.profile(place))
			for j, earlier := range group[:i] {
				if m, likely := match.Compare(profiles[j], profiles[i], n.index.Crowded); likely && earlier != place {
					n.rows[place].suggest(doubt{score: m.Score, row: n.rows[earlier]})
				}
			}
		}
	}
}

func (im *Importer) compareWithRegister(ctx context.Context, n *newRows) error {
	crowded := n.index.Crowded
	compare := func(ids []uuid.UUID) error {
		people, err := im.store.People(ctx, ids)
		for _, p := range people {
			if !p.Listed() {
				continue
			}
			known := duplicates.Seen(ctx, p)
			for _, place := range n.index.Candidates(known.Keys()) {
				if m, likely := match.Compare(known, n.profile(place), crowded); likely {
					n.rows[place].suggest(doubt{score: m.Score, person: p.ID()})
				}
			}
		}
		return err
	}
	if len(n.rows) > fewNewRows {
		for ids, err := range eventstore.Streams(ctx, im.pool, eventstore.PersonKind, readChunk) {
			if err == nil {
				err = compare(ids)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	var keys []match.Key
	for place := range n.rows {
		keys = append(keys, n.profile(place).Keys()...)
	}
	candidates, crowdedThere, err := duplicates.Candidates(ctx, im.pool, keys)
	if err != nil {
		return err
	}
	crowded = func(key match.Key) bool { return n.index.Crowded(key) || crowdedThere(key) }
	for ids := range slices.Chunk(candidates, readChunk) {
		if err := compare(ids); err != nil {
			return err
		}
	}
	return nil
}

// suspects returns the people whom the doubts name, and apart from that those of them who were not yet among the acquaintances.
func (im *Importer) suspects(ctx context.Context, n *newRows, rows []*entry, people []*acquaintance,
) (named map[uuid.UUID]*acquaintance, recalled []*acquaintance, _ error) {
	named = map[uuid.UUID]*acquaintance{}
	var ids []uuid.UUID
	for _, r := range n.rows {
		if r.doubt == nil || r.doubt.person == uuid.Nil {
			continue
		}
		if _, seen := named[r.doubt.person]; !seen {
			named[r.doubt.person], ids = nil, append(ids, r.doubt.person)
		}
	}
	taken := map[uuid.UUID]bool{}
	for _, r := range rows {
		if r.person != nil {
			if _, ok := named[r.person.ID]; ok {
				taken[r.person.ID] = true
			}
		}
	}
	for _, a := range people {
		if _, ok := named[a.ID]; ok {
			named[a.ID] = a
		}
	}
	for chunk := range slices.Chunk(slices.DeleteFunc(ids, func(id uuid.UUID) bool { return named[id] != nil }), readChunk) {
		histories, err := eventstore.Histories(ctx, im.pool, chunk, eventstore.Latest)
		if err != nil {
			return nil, nil, err
		}
		for _, h := range histories {
			a := recall(h, h.Person(), n.plan.today)
			a.matched = taken[a.ID]
			named[a.ID], recalled = a, append(recalled, a)
		}
	}
	return named, recalled, nil
}

// settle turns a doubt into a question, or follows the user's answer. The suspect is nil if the row resembles another row.
func (e *entry) settle(suspect *acquaintance, answer Identity, asks bool) {
	d := e.doubt
	if asks || answer != "" { // a mere warning must not make the row depend on the suspect
		e.suspect, e.AsksIdentity = suspect, true
	}
	switch {
	case answer == Namesake && suspect == nil:
		d.row.doubt = cmp.Or(d.row.doubt, &doubt{})
		d.row.doubt.id = cmp.Or(d.row.doubt.id, uuid.Must(uuid.NewV7()))
	case answer == Namesake:
	case answer == SamePerson && suspect != nil && !suspect.matched:
		e.person, suspect.matched = suspect, true
	case answer == SamePerson:
		d.leftOut = true
	case suspect == nil:
		d.problem = domain.Problem{Code: codeLikeRow, Warning: !asks, Hint: strconv.Itoa(d.row.Number)}
	default:
		d.problem = domain.Problem{Code: codeLikeKnown, Warning: !asks, Value: suspect.Name.Full(), Hint: suspect.Number}
		suspect.suspected = suspect.suspected || asks
	}
}

// MayBeLeftOut reports whether the row resembles another row, so that "the same person" is an answer although nobody is known.
func (r *Row) MayBeLeftOut() bool { return r.doubt != nil && r.doubt.row != nil }

// skipRepeat leaves out a row whose person has another row, and reports whether it has.
func (r *Row) skipRepeat() bool {
	if r.doubt == nil || !r.doubt.leftOut {
		return false
	}
	r.Outcome, r.Problems = Unchanged, []domain.Problem{{Code: codeRepeatLeftOut, Warning: true}}
	return true
}

func (r *Row) newID() uuid.UUID { return cmp.Or(r.doubt, &doubt{}).id }

// distinctFrom is whom the user has said that this very row is not. Confirming all rows at once says that of nobody.
func (r *Row) distinctFrom() uuid.UUID {
	switch {
	case r.choice.Identity != Namesake:
		return uuid.Nil
	case r.suspect != nil:
		return r.suspect.ID
	case r.MayBeLeftOut() && r.doubt.row.person != nil:
		return r.doubt.row.person.ID
	case r.MayBeLeftOut():
		return r.doubt.row.doubt.id
	default:
		return uuid.Nil
	}
}
