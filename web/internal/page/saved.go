package page

import (
	"context"
	"slices"
	"strconv"

	"domicile/projections"
	"domicile/web/ui"
)

// readSaved looks up the change that ?saved= names. Anyone can type a URL, so it counts only if the user made it.
func (s *Server) readSaved(ctx context.Context, env ui.Env) (projections.Saved, error) {
	position, _ := strconv.ParseInt(env.URL.Query().Get("saved"), 10, 64)
	if position <= 0 {
		return projections.Saved{}, nil
	}
	return s.Reader.SavedBy(ctx, env.User.Account, position)
}

// JustSaved is the position of the user's change that led to this page, or else 0.
// The page must say that the change is about what it shows, and its rows must have it.
func JustSaved(env ui.Env, rows projections.Freshness, aboutThis bool) int64 {
	if !aboutThis || env.Saved.Position > rows.Position {
		return 0
	}
	return env.Saved.Position
}

// SavedOne reports whether the user's change was one of some events.
func SavedOne(env ui.Env, events ...interface{ Type() string }) bool {
	return slices.ContainsFunc(events, func(e interface{ Type() string }) bool { return e.Type() == env.Saved.Type })
}
