package history

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/web/internal/page"
)

// PostalAddress is the address with the days that it has, or empty for none.
func (n *Narrator) PostalAddress(a domain.PostalAddress) string {
	if a.From.IsZero() && a.Until.IsZero() {
		return n.Address(a.Address)
	}
	return page.Join(" · ", n.Address(a.Address), page.PeriodWords(n.Env, a.From, a.Until))
}

func (n *Narrator) postalBefore(id uuid.UUID) domain.PostalAddress {
	a, _ := n.before.EnteredPostalAddress(id) // zero in bad history, which is still told
	return a
}

func (n *Narrator) postalAddressOn(p *domain.Person, day civil.Date) string {
	return n.Address(p.PostalAddressOn(day).Address)
}

func (n *Narrator) postalSet(e domain.PostalAddressSet) {
	n.Say("change", "postal_set", "City", e.Address.City)
	n.Comparisons = []Comparison{{n.Env.Text("label.postal_address"), n.postalAddressOn(n.before, e.On), n.Address(e.Address)}}
	n.Show("label.from", n.Env.Date(e.On))
	n.Show("label.until", n.Env.Date(e.Until))
}

func (n *Narrator) postalCorrected(e domain.PostalAddressCorrected) {
	old := n.postalBefore(e.PostalAddress)
	n.Say("correction", "postal_corrected", "City", old.Address.City)
	if e.Address != (domain.Address{}) {
		n.Say("correction", "postal_corrected", "City", e.Address.City)
		n.CompareAddresses(old.Address, e.Address)
	}
	if e.Days != nil {
		n.CompareDays("label.from", old.From, e.Days.From)
		n.Compare("label.until", n.Env.Date(old.Until), n.Env.Date(e.Days.Until))
	}
}
