package apptest

import "domicile/internal/repair"

// Repair runs a repair that must be accepted.
func (a *App) Repair(request repair.Request) repair.Result {
	a.t.Helper()
	result, err := a.Repairer.Run(a.t.Context(), request, repair.Options{})
	Must(a.t, err)
	return result
}
