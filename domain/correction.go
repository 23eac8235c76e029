package domain

import "cloud.google.com/go/civil"

// Correction is one time that a mistake in the timeline was mended.
type Correction struct {
	RecordedOn civil.Date
	Country    string // of the residence that was mended
}

// Corrections returns the stored corrections, oldest first.
func (p *Person) Corrections() []Correction { return p.state.Corrections }

// noteCorrection runs before c is applied. An event about a residence that is not there mends nothing.
func (p *Person) noteCorrection(c Change) {
	var mended Address
	switch e := c.Event.(type) {
	case AddressCorrected:
		if r := p.state.Residences.live(e.Residence); r != nil && r.Wordings.find(e.Wording()) != nil {
			mended = e.Address
		}
	case MoveDateCorrected:
		// Supplying an unknown day is no correction.
		if r := p.state.Residences.live(e.Residence); r != nil && !r.Since.IsZero() {
			mended = r.Wordings.on(civil.Date{}).Value
		}
	case MoveRetracted:
		if r := p.state.Residences.live(e.Residence); r != nil {
			mended = r.Wordings.on(civil.Date{}).Value
		}
	default:
		return
	}
	if mended != (Address{}) {
		p.state.Corrections = append(p.state.Corrections, Correction{c.RecordedOn, mended.Country})
	}
}
