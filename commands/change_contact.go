package commands

import "domicile/domain"

// ChangeContact records a new private e-mail address or phone number, or that there is none now. What is left out stays.
type ChangeContact struct {
	Target
	Contact
}

func (ChangeContact) Name() string { return "change-contact" }

func (c ChangeContact) parse(in *input) decision {
	facts := in.facts(c, domain.InParticulars)
	in.whenLoaded(func(p *domain.Person) { in.doubt(facts, p.DetailsOn(in.today)) })
	return func(p *domain.Person) error { return p.ChangeContact(facts.over(p.DetailsOn(in.today)).Particulars) }
}
