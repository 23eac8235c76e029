package faults_test

import (
	"context"
	"testing"
	"time"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// beginOnOwnPrimary begins a trial whose PostgreSQL may be harmed.
func beginOnOwnPrimary(t *testing.T) (*trial, daemon) {
	t.Helper()
	t.Parallel()
	primary := newMachine(t).primary()
	return trialOf(t, apptest.OpenAt(t, primary.URL)), primary
}

// post is [trial.send] through a server's API.
func (tr *trial) post(ctx context.Context, r *remote, as user, f form) answer {
	return tr.note(f, r.post(ctx, as, f))
}

// saveThrough is [trial.save] through a server's API.
func (tr *trial) saveThrough(r *remote, as user, f form) commands.Receipt {
	tr.t.Helper()
	return tr.confirm(func() answer { return tr.post(tr.t.Context(), r, as, f) })
}

// recover starts the trial's PostgreSQL again, and drops the trial's own dead connections. The servers are left to cope.
func (tr *trial) recover(primary daemon) {
	tr.t.Helper()
	primary.ready()
	tr.Pool.Reset()
}

// postUntilConfirmed is saveThrough for any goroutine.
func (tr *trial) postUntilConfirmed(r *remote, as user, f form) commands.Receipt {
	ctx, cancel := context.WithTimeout(tr.t.Context(), apptest.Patience)
	defer cancel()
	a := tr.post(ctx, r, as, f)
	for a.unconfirmed() && ctx.Err() == nil {
		rest(ctx, 50*time.Millisecond)
		a = tr.post(ctx, r, as, f)
	}
	if a.err != nil {
		tr.t.Errorf("a save failed: %v", a.err)
	}
	return a.Receipt
}
