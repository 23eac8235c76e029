package projections_test

import (
	"slices"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestMain(m *testing.M) { apptest.Main(m) }

var today = apptest.Day("2026-05-15")

func open(t *testing.T) *apptest.App {
	t.Helper()
	t.Parallel()
	return apptest.Open(t, apptest.On(today.String()))
}

func registerAll(t *testing.T, a *apptest.App, people ...commands.RegisterPerson) {
	t.Helper()
	steps := make([]commands.Step, len(people))
	for i, p := range people {
		steps[i] = commands.Step{p}
	}
	_, err := a.Commands.SendAll(t.Context(), commands.Options{AcceptWarnings: true}, steps)
	apptest.Must(t, err)
}

// employees defaults to today.
func employees(t *testing.T, a *apptest.App, q projections.DirectoryQuery) projections.Directory {
	t.Helper()
	if q.On.IsZero() {
		q.On = today
	}
	list, err := a.Reader.Employees(t.Context(), q)
	apptest.Must(t, err)
	return list
}

func names(list projections.Directory) (names []string) {
	for _, e := range list.Items {
		names = append(names, e.Name.Full())
	}
	return names
}

func wantList(t *testing.T, of any, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%+v:\ngot  %q\nwant %q", of, got, want)
	}
}

func do(t *testing.T, a *apptest.App, action commands.Action) commands.Outcome {
	t.Helper()
	outcome, err := a.Commands.Do(t.Context(), action)
	apptest.Must(t, err)
	return outcome
}
