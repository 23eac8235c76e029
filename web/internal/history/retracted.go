package history

import (
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// Retracted words a dated item that is taken back, of a kind of [domain.Retraction]. Old is empty for an address that is withheld or blank.
func Retracted(env ui.Env, p *domain.Person, kind string, item uuid.UUID) Comparison {
	n := Narrator{Env: env, before: p}
	gone := func(label, value string) Comparison { return Comparison{Label: env.Text(label), Old: value} }
	switch entered, postal := n.entered(item), n.postalBefore(item); {
	case kind == "residence" && entered.Value != domain.Address{}:
		return gone("label.address", page.Join(" · ", n.Address(entered.Value), env.Date(entered.From)))
	case kind == "renaming":
		return gone("label.address", n.Address(entered.Value))
	case kind == "postal_address" && postal.Address != domain.Address{}:
		return gone("label.postal_address", n.PostalAddress(postal))
	case kind == "name_change":
		old, _ := p.NameChange(item)
		return gone("label.name", old.Value.Full())
	case kind == "transfer":
		old, _ := p.Assignment(item)
		return gone("label.assignment", page.TransferWords(env, old))
	case kind == "employment":
		return gone("label.employment", n.employment(item))
	default:
		return Comparison{}
	}
}

// gone adds an item that was taken back.
func (n *Narrator) gone(kind string, item uuid.UUID) {
	if told := Retracted(n.Env, n.before, kind, item); told.Old != "" {
		n.Comparisons = append(n.Comparisons, told)
	}
}
