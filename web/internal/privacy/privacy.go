package privacy

import (
	"context"
	"errors"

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
	to.Notices, to.Cards = append(to.Notices, privacyNotices(v, privacy)), append(to.Cards, privacyCard(v, privacy))
	return err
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
