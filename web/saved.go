package web

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/eventstore"
	"domicile/projections"
	"domicile/web/ui"
)

// readSaved looks up the change that ?saved= names. Anyone can type a URL, so it counts only if the user made it.
func (s *server) readSaved(ctx context.Context, env ui.Env) (projections.Saved, error) {
	position, _ := strconv.ParseInt(env.URL.Query().Get("saved"), 10, 64)
	if position <= 0 {
		return projections.Saved{}, nil
	}
	return s.reader.SavedBy(ctx, env.User.Account, position)
}

// justSaved is the position of the user's change that led to this page, or else 0.
// The page must say that the change is about what it shows, and its rows must have it.
func justSaved(env ui.Env, rows projections.Freshness, aboutThis bool) int64 {
	if !aboutThis || env.Saved.Position > rows.Position {
		return 0
	}
	return env.Saved.Position
}

// savedOne reports whether the user's change was one of some events.
func savedOne(env ui.Env, events ...interface{ Type() string }) bool {
	return slices.ContainsFunc(events, func(e interface{ Type() string }) bool { return e.Type() == env.Saved.Type })
}

// savedAccount reports whether the user changed an account. Signing in changes nothing.
func savedAccount(env ui.Env, id uuid.UUID) bool {
	return env.Saved.Stream == id && !savedOne(env, account.SignedIn{})
}

// savedHandover reports whether the user has given a hand-over its present state. All share one stream, so the instant tells.
func savedHandover(env ui.Env, h projections.Handover) bool {
	last := h.ClosedAt
	if h.Voided {
		last = h.VoidedAt
	}
	return env.Saved.Kind == eventstore.HandoverKind && env.Saved.RecordedAt.Equal(last)
}

// readLatestRegistration finds whom the user has registered a moment ago. A reload without JavaScript
// empties the form while its answer is on the way, and nothing else would stop them from typing it again.
func (s *server) readLatestRegistration(ctx context.Context, f *form) error {
	const moment = 2 * time.Minute
	list, err := s.reader.Changes(ctx, projections.ChangesQuery{
		Account: uuid.NullUUID{UUID: f.env.User.Account, Valid: true}, Kind: "registration",
		From: f.env.Now.Add(-moment), Paging: projections.Paging{Limit: 1},
	})
	for _, change := range list.Items {
		if _, registered := change.Entry().Event.(domain.PersonRegistered); registered && change.Entry().Batch == uuid.Nil {
			f.registered = change.Record.Person()
		}
	}
	return err
}
