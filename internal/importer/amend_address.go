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
	day := cmp.Or(own, a.on, a.today)
	if a.change == Correction { // the day of the moves says nothing about a mistake
		day = cmp.Or(own, a.today)
	}
	residence, then := a.wordingOn(timeline, day)
	present, now := a.wordingOn(timeline, a.today)
	past := a.pastAddresses(residence)
	movesBack := a.movesBack(past, residence)

	switch {
	case a.says(now.Address) && (a.says(then.Address) || !movesBack):
		if a.sinceIsTaken = true; !own.IsZero() && own != present.Since {
			a.list(&a.differing, since)
		}
		return
	case a.says(then.Address):
		a.leaveAddress()
		return
	case a.change == Correction:
		residence, then = a.resembled(timeline, residence, then)
		past = a.pastAddresses(residence)
	}

	a.diff.Old.Address, a.diff.New.Address = then.Address, a.place.over(then.Address, a.file)
	a.AsksChange = len(timeline) > 0 || len(past) > 0
	switch {
	case len(past) > 0 && !a.insisted() && (!movesBack || a.change == Correction):
		a.leaveAddress()
		a.withholdAddress()
	case len(timeline) == 0:
		a.diff.New.Address, a.diff.New.Since, a.sinceIsTaken = a.Values.Address, own, true
		a.send(commands.MovePerson{Target: a.target, Address: commands.Address(a.Values.Address), On: iso(own)})
	case a.change == Correction:
		a.correctAddress(residence, then)
	case a.change == Move && alike(a.diff.Old.Address, a.diff.New.Address) && !a.insisted():
		a.warn(codeSpelling)
		a.withholdAddress()
		a.sinceIsTaken = true
	case a.change == Move:
		a.diff.New.Address = a.Values.Address
		if on, ok := a.dated(cmp.Or(own, a.on)); ok {
			a.send(commands.MovePerson{Target: a.target, Address: commands.Address(a.Values.Address), On: on})
			a.Outcome = Moved
		}
	default:
		a.listAddress(&a.undecided, a.diff.Old.Address, a.diff.New.Address)
	}
}

// correctAddress brings back no part that the residence had before, unless the preview insists: the file may not know of its mending.
func (a *amendment) correctAddress(residence domain.Residence, wording domain.Wording) {
	typed := a.diff.New.Address
	for _, past := range a.person.addresses {
		if past.residence == residence.ID && !a.insisted() {
			a.diff.New.Address = wording.Address.Amended(past.Address, a.diff.New.Address)
		}
	}
	if a.listAddress(&a.outdated, typed, a.diff.New.Address); a.diff.New.Address != wording.Address {
		a.send(commands.CorrectAddress{Target: a.target, Wording: wording.ID.String(), Address: commands.Address(a.diff.New.Address)})
		a.Outcome = Corrected
	}
}

func (a *amendment) leaveAddress() {
	a.warn(codeOtherAddress)
	a.otherAddress, a.sinceIsTaken = true, true
}

func (a *amendment) withholdAddress() {
	a.Withheld.Old.Address, a.Withheld.New.Address = a.diff.Old.Address, a.diff.New.Address
	a.diff.New.Address = a.diff.Old.Address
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
	return slices.DeleteFunc(slices.Clone(a.person.addresses), func(past pastAddress) bool {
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

func (a *amendment) listAddress(to *[]string, old, now domain.Address) {
	for _, part := range addressParts {
		if part.Of(old) != part.Of(now) {
			a.list(to, Field(part.Name))
		}
	}
}
