package auth_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

func TestStrength(t *testing.T) {
	t.Parallel()
	for password, want := range map[string]string{
		"plinth quokka saddle vex":   "",
		"Größe İȺȾ über Öl 1987":     "",
		"雪の朝に猫が三匹で踊っていたらしい":          "",
		"\xff\xfe plinth quokka vex": "",
		"xq7!pL2#vB9":                "password.short",
		"äöüäöüäöü":                  "password.short",
		"password1234":               "password.guessable",
		"aaaaaaaaaaaaaaaa":           "password.guessable",
		"domiciledomicile":           "password.guessable",
		"Wojtyszek@example.org":      "password.guessable",
		"Zbigniew Wojtyszek":         "password.guessable",
		"wojtyszekzbigniew1":         "password.guessable",
		strings.Repeat("x7", 129):    "text.too_long",
	} {
		var got strings.Builder
		problems, err := auth.CheckStrength(t.Context(), password, "wojtyszek@example.org", "Zbigniew Wojtyszek", "")
		apptest.Must(t, err)
		for _, problem := range problems {
			got.WriteString(problem.Code)
		}
		if got.String() != want {
			t.Errorf("%q: got %q, want %q", password, got.String(), want)
		}
	}
}

func TestNoEstimateIsMadeForARequestThatHasEnded(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := auth.CheckStrength(ctx, strings.Repeat("4@8({[<3691!|70$5+%2", 4)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAHashMatchesItsPasswordOnAnyKeyboard(t *testing.T) {
	t.Parallel()
	hash, err := auth.Hash(t.Context(), "gr\u00fcn")
	apptest.Must(t, err)
	for _, c := range []struct {
		hash  auth.PasswordHash
		typed string
		want  bool
	}{{hash, "gru\u0308n", true}, {hash, "Gr\u00fcn", false}, {hash, "", false}, {"", "", false}} {
		if got, err := c.hash.Matches(t.Context(), c.typed); err != nil || got != c.want {
			t.Errorf("%q against %q: %t, error %v", c.typed, c.hash, got, err)
		}
	}
}
