package domain

import "cloud.google.com/go/civil"

// Correction counts the times in a row that a mistake in the timeline was mended on one day.
type Correction struct {
	RecordedOn civil.Date `json:",omitzero"`
	Country    string     // of the residence that was mended
	Times      int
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
	if mended == (Address{}) {
		return
	}
	all := p.state.Corrections
	if n := len(all) - 1; n >= 0 && all[n].RecordedOn == c.RecordedOn && all[n].Country == mended.Country {
		all[n].Times++
	} else {
		p.state.Corrections = append(p.state.Corrections, Correction{c.RecordedOn, mended.Country, 1})
	}
}
