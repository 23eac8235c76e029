// Package record shows one person's addresses and details, for the pages of any feature.
package record

import (
	"context"
	"slices"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/projections"
	"domicile/web/internal/history"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// View is a person as a page shows them.
type View struct {
	*domain.Person
	Env       ui.Env
	At        lists.Viewpoint
	Stays     domain.Timeline
	Chronicle projections.Chronicle
	Stories   []history.Story
	Freshness projections.Freshness
	Added     Addition
	Own       bool // shown to the person themselves, who changes it only by request
	MayAsk    bool // they have no correction waiting, so they can ask for one
}

// Editable reports whether to offer the office's forms.
func (v View) Editable() bool {
	return !v.Own && !v.At.Shifted() && v.Env.User.May(account.Editor)
}

// dayWords picks the words for today, or for the other day that is shown.
func (v View) dayWords(today, other string) string {
	if v.At.Shifted() {
		return v.Env.Text(other, "Day", v.Env.Date(v.At.On))
	}
	return v.Env.Text(today)
}

func (v View) nextMove() (domain.Residence, bool) {
	i := slices.IndexFunc(v.Stays, func(r domain.Residence) bool { return r.Since.After(v.Env.Today) })
	if i < 0 {
		return domain.Residence{}, false
	}
	return v.Stays[i], true
}

// stay keeps from the person themselves what the office does not know: that is no news to them, and reads like a reproach.
func (v View) stay(r domain.Residence) string {
	switch {
	case v.Own && r.Since.IsZero() && r.Until.IsZero():
		return ""
	case r.Until.IsZero() && r.Period.Last != domain.Always().Last && v.Own:
		return v.Env.Text("period.from", "First", v.Env.Date(r.Since))
	case r.Until.IsZero() && r.Period.Last != domain.Always().Last:
		return v.Env.Text("period.unknown_end", "First", v.Env.Date(r.Since))
	default:
		return page.PeriodWords(v.Env, r.Since, r.Until)
	}
}

// Addition is what another feature shows on a person's page.
type Addition struct {
	Notices []templ.Component // above the cards
	Menu    []ui.MenuGroup    // in the menu beside the name
	Details []templ.Component // sections of the card of details
	Cards   []templ.Component // below the history
	forItem map[uuid.UUID][]ui.Link
}

// Offer adds to the menu of an address: see [View.HasMenuFor].
func (a *Addition) Offer(item uuid.UUID, action ui.Link) {
	if a.forItem == nil {
		a.forItem = map[uuid.UUID][]ui.Link{}
	}
	a.forItem[item] = append(a.forItem[item], action)
}

// Contributor adds a feature's parts to the page of a person as they are now. It decides who may see them.
type Contributor func(ctx context.Context, s *page.Server, v View, to *Addition) error
