// Package record shows one person's addresses and details, for the pages of any feature.
package record

import (
	"context"
	"slices"

	"github.com/a-h/templ"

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

// Action links to a command's form under a short label.
func (v View) Action(label, command, item string) ui.Link {
	return ui.Link{Text: v.Env.Text(label), URL: page.FormURL(v.ID(), command, item)}
}

func (v View) nextMove() (domain.Residence, bool) {
	i := slices.IndexFunc(v.Stays, func(r domain.Residence) bool { return r.Since.After(v.Env.Today) })
	if i < 0 {
		return domain.Residence{}, false
	}
	return v.Stays[i], true
}

func (v View) stay(r domain.Residence) string {
	if r.Until.IsZero() && r.Period.Last != domain.Always().Last {
		return v.Env.Text("period.unknown_end", "First", v.Env.Date(r.Since))
	}
	return page.PeriodWords(v.Env, r.Since, r.Until)
}

func (v View) residenceActions(r domain.Residence) []ui.Link {
	date := "correct-move-date.title"
	if r.Since.IsZero() {
		date = "person.supply_day"
	}
	return []ui.Link{
		v.Action("person.correct_address", "correct-address", r.Wordings[0].ID.String()),
		v.Action(date, "correct-move-date", r.ID.String()),
		v.Action("person.rename", "rename-address", r.ID.String()),
		v.Action("person.retract", "retract-move", r.ID.String()),
	}
}

// Addition is what another feature shows on a person's page.
type Addition struct {
	Notices []templ.Component // above the cards
	Details []templ.Component // sections of the card of details
	Cards   []templ.Component // below the history
}

// Contributor adds a feature's parts to the page of a person as they are now. It decides who may see them.
type Contributor func(ctx context.Context, s *page.Server, v View, to *Addition) error
