package domain

import "github.com/google/uuid"

// RetractPostalAddress says that post never went there. One that it had ended runs on.
func (p *Person) RetractPostalAddress(id uuid.UUID) error {
	if _, err := p.state.Postal.get(id); err != nil {
		return err
	}
	return p.record(PostalAddressRetracted{PostalAddress: id})
}

// PostalAddressRetracted takes a postal address back.
type PostalAddressRetracted struct {
	PostalAddress uuid.UUID `json:"postal_address"`
}

func (PostalAddressRetracted) Type() string      { return "PostalAddressRetracted" }
func (PostalAddressRetracted) Topic() Topic      { return postalTopic }
func (e PostalAddressRetracted) touches() []item { return []item{{postalItem, e.PostalAddress}} }

func (e PostalAddressRetracted) undo(p, _ *Person) error {
	return p.ReinstatePostalAddress(e.PostalAddress)
}

func (e PostalAddressRetracted) apply(s *state) {
	s.Postal.change(e.PostalAddress, func(a *postalAddress) { a.Retracted = true })
}

// ReinstatePostalAddress puts a retracted postal address back, unless another has taken its first day.
func (p *Person) ReinstatePostalAddress(id uuid.UUID) error {
	a := p.state.Postal.find(id)
	if a == nil || !a.Retracted {
		return refuseItem()
	}
	if err := p.state.Postal.checkDayFree("", a.PostalAddress); err != nil {
		return err
	}
	return p.record(PostalAddressReinstated{PostalAddress: id})
}

// PostalAddressReinstated puts a postal address back as it was.
type PostalAddressReinstated struct {
	PostalAddress uuid.UUID `json:"postal_address"`
}

func (PostalAddressReinstated) Type() string      { return "PostalAddressReinstated" }
func (PostalAddressReinstated) Topic() Topic      { return postalTopic }
func (e PostalAddressReinstated) touches() []item { return []item{{postalItem, e.PostalAddress}} }

func (e PostalAddressReinstated) undo(p, _ *Person) error {
	return p.RetractPostalAddress(e.PostalAddress)
}

func (e PostalAddressReinstated) apply(s *state) {
	s.Postal.change(e.PostalAddress, func(a *postalAddress) { a.Retracted = false })
}
