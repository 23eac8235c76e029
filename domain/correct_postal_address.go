package domain

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// CorrectPostalAddress mends the address or the days of a postal address. It takes [Person.EnteredPostalAddress] as that should be.
func (p *Person) CorrectPostalAddress(right PostalAddress) error {
	old, err := p.state.Postal.get(right.ID)
	if err != nil {
		return err
	}
	// Its own last day may have been overtaken by the next address since. That is no fault of a correction that leaves it alone.
	if right.Until != old.Until || right.From != old.From && right.Until.Before(right.From) {
		if err := p.state.Postal.checkLastDay("until", right); err != nil {
			return err
		}
	}
	return p.correctPostalAddress(old, right)
}

// restorePostalAddress undoes the latest change to a postal address.
func (p *Person) restorePostalAddress(id uuid.UUID, before *Person) error {
	present, err := p.state.Postal.get(id)
	was, existed := before.EnteredPostalAddress(id)
	if err != nil || !existed {
		return refuseItem()
	}
	return p.correctPostalAddress(present, was)
}

func (p *Person) correctPostalAddress(old, right PostalAddress) error {
	if right == old {
		return refuseUnchanged()
	}
	if err := p.state.Postal.checkDayFree("from", right); err != nil {
		return err
	}
	e := PostalAddressCorrected{PostalAddress: right.ID}
	if right.Address != old.Address {
		e.Address, e.Changed = right.Address, differing(old.Address, right.Address)
	}
	if right.From != old.From || right.Until != old.Until {
		e.Days = &PostalDays{right.From, right.Until}
	}
	return p.record(e)
}

// PostalAddressCorrected replaces parts of a postal address for all the time that it held, or its days, or both.
// The reports count no correction for it: they are about where people live.
type PostalAddressCorrected struct {
	PostalAddress uuid.UUID   `json:"postal_address"`
	Address       Address     `json:"address,omitzero"` // the whole of it afterwards; absent if only days were wrong
	Changed       FactSet     `json:"changed,omitzero"` // the parts of Address that count
	Days          *PostalDays `json:"days,omitempty"`   // absent if they were right
}

// PostalDays are a postal address's own first and last day.
type PostalDays struct {
	From  civil.Date `json:"from,omitzero"`
	Until civil.Date `json:"until,omitzero"`
}

func (PostalAddressCorrected) Type() string                      { return "PostalAddressCorrected" }
func (PostalAddressCorrected) Topic() Topic                      { return postalTopic }
func (e PostalAddressCorrected) addressed() (uuid.UUID, Address) { return e.PostalAddress, e.Address }
func (e PostalAddressCorrected) touches() []item                 { return []item{{postalItem, e.PostalAddress}} }

func (e PostalAddressCorrected) instead() Offer {
	return Offer{"correct-postal-address", e.PostalAddress}
}

func (e PostalAddressCorrected) undo(p, before *Person) error {
	return p.restorePostalAddress(e.PostalAddress, before)
}

func (e PostalAddressCorrected) apply(s *state) {
	s.Postal.change(e.PostalAddress, func(a *postalAddress) {
		if a.Address = with(a.Address, e.Changed, e.Address); e.Days != nil {
			a.From, a.Until = e.Days.From, e.Days.Until
		}
	})
}
