package commands_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func open(t *testing.T) *apptest.App {
	t.Helper()
	t.Parallel()
	return apptest.Open(t, apptest.On("2026-05-15"))
}

func numbered(number string) commands.RegisterPerson {
	return commands.RegisterPerson{Number: number, FamilyName: "Brandt"}
}

// wantProblems compares with "field code", and "field code?" for a warning.
func wantProblems(t *testing.T, problems []domain.Problem, want ...string) {
	t.Helper()
	var got []string
	for _, p := range problems {
		line := strings.TrimSpace(p.Field + " " + p.Code)
		if p.Warning {
			line += "?"
		}
		got = append(got, line)
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("got the problems %q, want %q", got, want)
	}
}

// failure sends a command that must store nothing, and returns its error.
func failure(t *testing.T, a *apptest.App, c commands.Command) error {
	t.Helper()
	before := a.Events()
	_, err := a.Commands.Send(t.Context(), c)
	if added := a.Events() - before; err == nil || added != 0 {
		t.Fatalf("%s stored %d events, error %v", c.Name(), added, err)
	}
	return err
}

func refusalOf(t *testing.T, err error) domain.Refusal {
	t.Helper()
	refusal, ok := errors.AsType[domain.Refusal](err)
	if !ok {
		t.Fatalf("got %v, want a refusal", err)
	}
	return refusal
}

func wantRefused(t *testing.T, a *apptest.App, c commands.Command, want ...string) []domain.Problem {
	t.Helper()
	refusal := refusalOf(t, failure(t, a, c))
	wantProblems(t, refusal, want...)
	return refusal
}
