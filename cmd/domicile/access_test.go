package main

import (
	"strings"
	"testing"

	"domicile/internal/testing/testdb"
)

func TestScopeRightsAndALastDayOnTheCommandLine(t *testing.T) {
	t.Parallel()
	database := "--database-url=" + testdb.New(t)
	domicile := func(status int, args ...string) (out, errs string) {
		t.Helper()
		var stdout, stderr strings.Builder
		if got := run(t.Context(), append(args, database), &stdout, &stderr); got != status {
			t.Fatalf("%q exits with %d, want %d: %s", args, got, status, &stderr)
		}
		return stdout.String(), stderr.String()
	}

	token, notes := domicile(exitOK, "token", "create", "book", "--role", "viewer", "--expires", "2999-12-31",
		"--scope", "entity=Nord, Süd & Co.", "--scope", "payroll-group=A=1", "--deny", "export", "--deny", "addresses")
	if len(strings.Fields(token)) != 1 {
		t.Errorf("the token is not printed alone: %q", token)
	}
	contains(t, notes, "Nobody has “Nord, Süd & Co.” so far")
	tokens, _ := domicile(exitOK, "export", "tokens")
	contains(t, tokens, `2999-12-31,"payroll_group=A=1; entity=Nord, Süd & Co.",false,false,false`)

	domicile(exitOK, "user", "add", "kim", "--role", "editor", "--scope", "site=Bonn", "--scope", "department=IT", "--allow", "protected")
	domicile(exitOK, "user", "change-access", "kim", "--unscope", "department", "--deny", "protected,export")
	accounts, _ := domicile(exitOK, "export", "accounts")
	contains(t, accounts, ",site=Bonn,false,true,false")

	_, refusal := domicile(exitUsage, "user", "add", "lou", "--role", "viewer", "--scope", "Bonn")
	contains(t, refusal, "FIELD=VALUE")
	_, refusal = domicile(exitFailure, "user", "add", "lou", "--role", "viewer", "--scope", "site=")
	contains(t, refusal, "without a value")
	domicile(exitUsage, "token", "create", "book", "--role", "viewer", "--expires=")
}
