package merge

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// item is a dated entry of one record.
type item struct {
	id           uuid.UUID // nil unless the user can leave it out
	text, period string
	datable      bool // the user can give it another first day
}

// sections are the kinds of items, under their labels.
var sections = []struct {
	label string
	of    func(env ui.Env, p *domain.Person) []item
}{
	{"nav.addresses", residences},
	{"label.postal_address", func(env ui.Env, p *domain.Person) (items []item) {
		for _, a := range p.PostalAddresses() {
			items = append(items, item{id: a.ID, text: page.AddressWords(env, a.Address), period: page.PeriodWords(env, a.From, a.Until)})
		}
		return items
	}},
	{"label.employment", func(env ui.Env, p *domain.Person) (items []item) {
		for _, e := range p.Employments() {
			items = append(items, item{id: e.ID, text: page.PeriodWords(env, e.HiredOn, e.LeftOn), datable: true})
		}
		return items
	}},
	{"merge.names", func(env ui.Env, p *domain.Person) []item { return changes(env, p.Names(), domain.Name.Full) }},
	{"merge.transfers", func(env ui.Env, p *domain.Person) []item {
		return changes(env, p.Assignments(), func(a domain.Assignment) string { return page.AssignmentWords(env, a) })
	}},
}

func residences(env ui.Env, p *domain.Person) (items []item) {
	for _, r := range p.Timeline() {
		items = append(items, item{r.ID, page.AddressWords(env, r.WordingOn(env.Today).Address), page.PeriodWords(env, r.Since, r.Until), true})
	}
	return items
}

// changes is empty where nothing ever changed. What is past follows the choice of today's value, so only what is planned can be left out.
func changes[T comparable](env ui.Env, all []domain.Dated[T], words func(T) string) (items []item) {
	if len(all) < 2 {
		return nil
	}
	for _, d := range all {
		one := item{text: words(d.Value)}
		if !d.From.IsZero() {
			one.period = page.PeriodWords(env, d.From, civil.Date{})
		}
		if d.From.After(env.Today) {
			one.id = d.ID
		}
		items = append(items, one)
	}
	return items
}

// consequences says what becomes of all that is tied to the other record. Only admins know of holds and of others' accounts.
func consequences(f *form.Form, p *pair) []string {
	env, preview, numbers := f.Env, p.preview, p.preview.Result.Numbers()
	lines := []string{env.Text("merge.numbers", "Number", numbers.Current, "Former", page.Join(", ", append([]string{}, numbers.Former...)...))}
	if preview.Requests > 0 {
		lines = append(lines, env.Count("merge.requests", preview.Requests))
	} else {
		lines = append(lines, env.Text("merge.no_requests"))
	}
	admin := env.User.May(account.Admin)
	switch {
	case !admin:
		lines = append(lines, env.Text("merge.any_hold"))
	case preview.Held:
		lines = append(lines, env.Text("merge.hold"))
	default:
		lines = append(lines, env.Text("merge.no_hold"))
	}
	switch {
	case preview.Disabled != "" && admin:
		lines = append(lines, env.Text("merge.account_disabled", "Name", preview.Disabled))
	case preview.Disabled != "":
		lines = append(lines, env.Text("merge.two_accounts"))
	case preview.Tied != "":
		lines = append(lines, env.Text("merge.account_follows"))
	default:
		lines = append(lines, env.Text("merge.no_account"))
	}
	if preview.InPayroll {
		return append(lines, env.Text("merge.payroll", "Other", p.other.Numbers().Current, "Number", numbers.Current))
	}
	return append(lines, env.Text("merge.no_payroll"))
}
