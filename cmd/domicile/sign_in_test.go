package main

import (
	"path"
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

func TestTheCommandLineIsTheWayBackIn(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	ida, secret := a.Do(commands.Invite{UserName: "ida@example.org", Role: "admin"}).ID, string(auth.NewFactorSecret())
	code, err := totp.GenerateCode(secret, time.Now())
	apptest.Must(t, err)
	a.Do(commands.SetUpSecondFactor{Options: commands.Options{Actor: ida}, Secret: secret, Code: code})
	a.Do(commands.SingleSignOn{Identity: account.Identity{Issuer: "https://id.example.org", Subject: "1"}, Email: "ida@example.org"})
	a.Do(commands.SwitchPasswordsOff{Issuer: "https://id.example.org"})
	run := func(args ...string) *process { return start(t, append(args, "--database-url", a.URL)...).exits(0) }

	run("sign-in", "end-sessions")
	if left := a.Count(`SELECT count(*) FROM tokens WHERE kind = 'session'`); left != 0 {
		t.Errorf("%d sessions are left", left)
	}
	reset := run("user", "reset-password", "ida@example.org")
	contains(t, reset.err.String(), "domicile sign-in allow-passwords")
	run("sign-in", "allow-passwords")
	run("user", "remove-second-factor", "ida@example.org")

	link := path.Base(strings.TrimSpace(reset.out.String()))
	if tokens := a.Do(commands.ChoosePassword{Link: link, NewPassword: commands.NewPassword{Password: password, Again: password}}).Tokens; tokens[0].Kind != auth.Session {
		t.Errorf("the link earns a %s", tokens[0].Kind)
	}
}
