package domain

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// SetPostalAddress sends post to an address from a day, past or future, and optionally until a last one.
// A postal address that holds on that day ends the day before.
func (p *Person) SetPostalAddress(to Address, on, until civil.Date) error {
	a := PostalAddress{ID: p.newItem(postalItem), Address: to, From: on, Until: until}
	if err := p.state.Postal.checkDayFree("on", a); err != nil {
		return err
	}
	if then := p.PostalAddressOn(on); then.Address == to {
		return Problem{Field: "street", Code: "postal.same_address", Day: on, Offer: Offer{"correct-postal-address", then.ID}}.refusal()
	}
	if err := p.state.Postal.checkLastDay("until", a); err != nil {
		return err
	}
	return p.record(PostalAddressSet{PostalAddress: a.ID, Address: to, On: on, Until: until})
}

// PostalAddressSet opens a postal address.
type PostalAddressSet struct {
	PostalAddress uuid.UUID  `json:"postal_address"`
	Address       Address    `json:"address"`
	On            civil.Date `json:"on,omitzero"`    // absent when the first day is unknown
	Until         civil.Date `json:"until,omitzero"` // the last day
}

func (PostalAddressSet) Type() string                      { return "PostalAddressSet" }
func (PostalAddressSet) Topic() Topic                      { return postalTopic }
func (e PostalAddressSet) addressed() (uuid.UUID, Address) { return e.PostalAddress, e.Address }
func (e PostalAddressSet) instead() Offer                  { return Offer{"retract-postal-address", e.PostalAddress} }
func (e PostalAddressSet) touches() []item                 { return []item{{postalItem, e.PostalAddress}} }
func (e PostalAddressSet) undo(p, _ *Person) error         { return p.RetractPostalAddress(e.PostalAddress) }

func (e PostalAddressSet) apply(s *state) {
	entered := postalAddress{PostalAddress: PostalAddress{e.PostalAddress, e.Address, e.On, e.Until}}
	s.Postal = append(s.Postal.without(e.PostalAddress), entered) // only bad history has it already
}

// EndPostalAddress names the last day on which post goes to a postal address. It may bring a planned end forward.
// With the nil id, it ends the one that holds on that day.
func (p *Person) EndPostalAddress(id uuid.UUID, on civil.Date) error {
	if id == uuid.Nil {
		if id = p.PostalAddressOn(on).ID; id == uuid.Nil {
			return Problem{Field: "on", Code: "postal.none", Day: on}.refusal()
		}
	}
	a, err := p.state.Postal.get(id)
	switch {
	case err != nil:
		return err
	case a.Until == on:
		return refuseUnchanged()
	case !a.Until.IsZero() && a.Until.Before(on):
		return Problem{Field: "on", Code: "postal.ended", Day: a.Until, Offer: Offer{"correct-postal-address", id}}.refusal()
	}
	a.Until = on
	if err := p.state.Postal.checkLastDay("on", a); err != nil {
		return err
	}
	return p.record(PostalAddressEnded{PostalAddress: id, On: on})
}

// PostalAddressEnded names a postal address's last day.
type PostalAddressEnded struct {
	PostalAddress uuid.UUID  `json:"postal_address"`
	On            civil.Date `json:"on,omitzero"`
}

func (PostalAddressEnded) Type() string      { return "PostalAddressEnded" }
func (PostalAddressEnded) Topic() Topic      { return postalTopic }
func (e PostalAddressEnded) instead() Offer  { return Offer{"correct-postal-address", e.PostalAddress} }
func (e PostalAddressEnded) touches() []item { return []item{{postalItem, e.PostalAddress}} }
func (e PostalAddressEnded) undo(p, before *Person) error {
	return p.restorePostalAddress(e.PostalAddress, before)
}

func (e PostalAddressEnded) apply(s *state) {
	s.Postal.change(e.PostalAddress, func(a *postalAddress) { a.Until = e.On })
}
