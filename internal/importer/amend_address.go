package importer

import (
	"cmp"
	"slices"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
)

// address leaves an address alone that the person had, or is going to have.
func (a *amendment) address() {
	if a.place == (place{}) {
		return
	}
	own, timeline := a.Values.Since, a.record.Timeline()
	d := a.differ(OfAddress, a.proposeAddress(timeline), moveOrCorrect)
	day := cmp.Or(own, a.answers.On, a.today)
	if d.Choice == Correction { // the day of the moves says nothing about a mistake
		day = cmp.Or(own, a.today)
	}
	residence, then := a.wordingOn(timeline, day)
	present, now := a.wordingOn(timeline, a.today)
	past := a.pastAddresses(residence)
	movesBack := a.movesBack(past, residence)

	switch {
	case a.says(now.Address) && (a.says(then.Address) || !movesBack):
		if !own.IsZero() && own != present.Since {
			d = a.differ(Subject(since), "", nil)
			d.Old.Since, d.New.Since = present.Since, own
			a.leave(d, Kept, codeDiffers, since)
		}
		return
	case a.says(then.Address):
		d.Old.Address, d.New.Address, d.Options = now.Address, then.Address, nil
		a.leave(d, Kept, codeOtherAddress)
		return
	case d.Choice == Correction:
		residence, then = a.resembled(timeline, residence, then)
		past = a.pastAddresses(residence)
	}

	d.Old.Address, d.New.Address = then.Address, a.place.over(then.Address, a.file)
	planned, columns := a.isPlanned(timeline), differingParts(d.Old.Address, d.New.Address)
	switch {
	case len(past) > 0 && !a.wanted(d, planned) && (!movesBack || d.Choice == Correction):
		a.leave(d, doubtedUnless(planned), codeOtherAddress)
	case len(timeline) == 0:
		if d.New.Address, d.New.Since = a.Values.Address, own; len(past) == 0 {
			d.Options = onlyLeave
		}
		a.take(d, Added, a.move(own))
	case d.Choice == Correction:
		a.correctAddress(d, residence, then)
	case d.Choice == Move && alike(d.Old.Address, d.New.Address) && !d.insisted:
		a.leave(d, Kept, codeSpelling)
	case d.Choice == Move:
		if d.New.Address = a.Values.Address; a.changeOn(d, cmp.Or(own, a.answers.On), columns...) {
			a.amends = append(a.amends, a.move(d.On))
		}
	default:
		a.leave(d, Undecided, codeNeedsChange, columns...)
	}
}

func (a *amendment) move(on civil.Date) commands.Command {
	return commands.MovePerson{Target: a.target, Address: commands.Address(a.Values.Address), On: iso(on)}
}

// proposeAddress takes the row's address for a correction if it is nearly one of the person's, of whatever time.
func (a *amendment) proposeAddress(timeline domain.Timeline) Change {
	for _, r := range timeline {
		for _, w := range r.Wordings {
			if typed := a.place.over(w.Address, a.file); typed != w.Address && mistypedAddress(typed, w.Address) {
				return Correction
			}
		}
	}
	return Move
}

func (a *amendment) isPlanned(timeline domain.Timeline) bool {
	return slices.ContainsFunc(timeline, func(r domain.Residence) bool {
		return slices.ContainsFunc(r.Wordings, func(w domain.Wording) bool { return w.Period.First.After(a.today) && a.says(w.Address) })
	})
}

// correctAddress brings back no part that the residence had before, unless the user wants it: the file may not know of its mending.
func (a *amendment) correctAddress(d *Difference, residence domain.Residence, wording domain.Wording) {
	typed, right := d.New.Address, d.New.Address
	for _, past := range a.past.addresses {
		if past.residence == residence.ID && !a.wanted(d, false) {
			right = wording.Address.Amended(past.Address, right)
		}
	}
	if right != wording.Address {
		d.New.Address = right
		a.take(d, Mended, commands.CorrectAddress{Target: a.target, Wording: wording.ID.String(), Address: commands.Address(right)})
		d = a.differ(OfAddress, "", nil) // for the parts that are left
	}
	if right != typed {
		d.Old.Address, d.New.Address = right, typed
		a.leave(d, Doubted, codeOutdated, differingParts(right, typed)...)
	}
}

// resembled returns the wording that the row's address is most like. That of the day wins a tie, and stands in if none is like it.
func (a *amendment) resembled(timeline domain.Timeline, residence domain.Residence, wording domain.Wording) (domain.Residence, domain.Wording) {
	best := resemblance(a.place.over(wording.Address, a.file), wording.Address)
	for _, r := range timeline {
		for _, w := range r.Wordings {
			if like := resemblance(a.place.over(w.Address, a.file), w.Address); like > best && !a.says(w.Address) {
				residence, wording, best = r, w, like
			}
		}
	}
	return residence, wording
}

// wordingOn falls back on today's, and then on the first. It is zero for someone without an address.
func (a *amendment) wordingOn(timeline domain.Timeline, day civil.Date) (domain.Residence, domain.Wording) {
	for _, day := range []civil.Date{day, a.today} {
		if r, ok := timeline.On(day); ok {
			return r, r.WordingOn(day)
		}
	}
	if len(timeline) == 0 {
		return domain.Residence{}, domain.Wording{}
	}
	return timeline[0], timeline[0].Wordings[0]
}

func (a *amendment) says(stored domain.Address) bool { return a.place.over(stored, a.file) == stored }

// pastAddresses finds the row's address in the person's history. Spelling counts only in the residence that it could correct.
func (a *amendment) pastAddresses(then domain.Residence) []pastAddress {
	return slices.DeleteFunc(slices.Clone(a.past.addresses), func(past pastAddress) bool {
		return !a.says(past.Address) && (past.residence == then.ID || !alike(past.Address, a.place.over(past.Address, a.file)))
	})
}

// movesBack reports whether the row's own date is later than any that the register has had for that address.
func (a *amendment) movesBack(past []pastAddress, then domain.Residence) bool {
	own, timeline := a.Values.Since, a.record.Timeline()
	return !own.IsZero() && !slices.ContainsFunc(past, func(past pastAddress) bool {
		r, live := timeline.Find(past.residence)
		return !own.After(past.from) && (!live || !r.Since.IsZero() || r.ID == then.ID) || live && r.ID != then.ID && !own.After(r.Period.Last)
	})
}

func differingParts(old, now domain.Address) (columns []Field) {
	for _, part := range addressParts {
		if part.Of(old) != part.Of(now) {
			columns = append(columns, Field(part.Name))
		}
	}
	return columns
}
