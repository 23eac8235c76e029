package app

import (
	"context"
	"time"
)

// disableLeavers looks once a minute for accounts whose grace period has ended, until ctx does.
func (a *App) disableLeavers(ctx context.Context) {
	for {
		disabled, err := a.Commands.DisableLeavers(ctx)
		if disabled > 0 {
			a.Log.Info("disabled the accounts of leavers", "accounts", disabled)
		}
		if err != nil && ctx.Err() == nil {
			a.Log.Warn("leavers keep their accounts for another minute", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Minute):
		}
	}
}
