package privacy

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/projections"
	"domicile/web/internal/page"
	"domicile/web/internal/record"
	"domicile/web/ui"
)

// privacyView is the part of a person's page that is about data protection. Only admins have any of it.
type privacyView struct {
	holds     projections.Holds
	trails    []domain.Trail
	redacting bool // an address was blanked, and that is not complete yet
}

// OnPersonPage adds the downloads of a person's data and, for admins, holds and erasure.
func OnPersonPage(ctx context.Context, s *page.Server, v record.View, to *record.Addition) error {
	privacy, err := readPrivacy(ctx, s, v.Chronicle.History)
	to.Notices, to.Cards = append(to.Notices, privacyNotices(v, privacy)), append(to.Cards, holdsCard(v, privacy.holds))
	if v.Env.User.May(account.Editor) && v.Env.User.MayExport() {
		to.Menu = append(to.Menu, ui.MenuGroup{Heading: v.Env.Text("dossier.title"), Links: record.DossierDownloads(v.Env, page.PersonURL(v.ID()))})
	}
	offerProtection(v, to)
	if v.Env.User.May(account.Admin) {
		privacy.offerErasure(v, to)
	}
	return err
}

// offerErasure puts the removal of each address into its own menu, if the page has one for it.
func (privacy privacyView) offerErasure(v record.View, to *record.Addition) {
	hold := "place-hold"
	if privacy.holds.InForce() {
		hold = "lift-hold"
	}
	links := append([]ui.Link{{Text: v.Env.Text("looks.title"), URL: page.AccessLogURL("person", v.ID())}}, v.Actions(uuid.Nil, hold)...)
	if v.MergedInto() != uuid.Nil { // the survivor's hold covers it
		links = links[:1]
	}
	for _, trail := range privacy.trails {
		remove := v.Action("redact-address.title", "redact-address", trail.Residence.String())
		if v.HasMenuFor(trail.Residence) {
			to.Offer(trail.Residence, remove)
		} else if n := len(trail.Addresses); n > 0 {
			remove.Text += ": " + page.Postal(trail.Addresses[n-1])
			links = append(links, remove)
		}
	}
	to.Menu = append(to.Menu, ui.MenuGroup{Heading: v.Env.Text("privacy.title"), Links: append(links, v.Actions(uuid.Nil, "erase")...)})
}

func readPrivacy(ctx context.Context, s *page.Server, history domain.History) (v privacyView, err error) {
	if !ui.In(ctx).User.May(account.Admin) {
		return v, nil
	}
	v.trails = history.Trails()
	if v.holds, err = s.Reader.Holds(ctx, history.ID); err != nil {
		return v, err
	}
	latest, err := s.Reader.Erasure(ctx, history.ID)
	if errors.Is(err, projections.ErrNotFound) {
		return v, nil
	}
	v.redacting = !latest.Complete
	return v, err
}
