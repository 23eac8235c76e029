package commands_test

import (
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

func TestACodeIsAcceptedOnceAlsoAtOnceAndOnAnotherServer(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t, apptest.On("2026-06-15"))
	other := apptest.OpenAt(t, a.URL, apptest.On("2026-06-15"))
	key, now := string(auth.NewFactorSecret()), a.Office.Settings(t.Context()).Now
	first, err := totp.GenerateCode(key, now)
	apptest.Must(t, err)
	next, err := totp.GenerateCode(key, now.Add(30*time.Second))
	apptest.Must(t, err)
	recovery := a.Do(commands.SetUpSecondFactor{Options: commands.Options{Actor: join(t, a, "ada").ID}, Secret: key, Code: first}).Tokens[0].Secret
	enter := func(code string) commands.Action {
		return commands.EnterCode{Challenge: secret(t, a.Do(commands.SignIn{UserName: "ada", Password: password}), auth.Challenge), Code: code}
	}

	for _, code := range []string{next, recovery} {
		a.Exec(`DELETE FROM throttles`)
		outcomes, errs := race(t, a, enter(code), enter(code))
		wantWorks(t, a, outcomes[0], auth.Session, true)
		wantProblems(t, refusalOf(t, errs[1]), "code code.wrong")
		_, err := other.Commands.Do(t.Context(), enter(code))
		wantProblems(t, refusalOf(t, err), "code code.wrong")
	}
}

func TestWhilePasswordsAreOffAnAdminWithSingleSignOnStays(t *testing.T) {
	a := open(t)
	identity := account.Identity{Issuer: "https://id.example.org", Subject: "1"}
	ida := invite(t, a, "ida@example.org", account.Admin).ID
	invite(t, a, "max", account.Admin)
	off := commands.SwitchPasswordsOff{Issuer: identity.Issuer}
	byToken := commands.AccountTarget{Account: ida, Options: commands.Options{Actor: a.Do(commands.CreateToken{Program: "script", Role: "admin"}).ID}}

	wantActionRefused(t, a, off, "passwords.no_admin")
	a.Do(commands.SingleSignOn{Identity: identity, Email: "ida@example.org"})
	wantActionRefused(t, a, commands.SwitchPasswordsOff{Issuer: "https://new.example.org"}, "passwords.no_admin")

	_, errs := race(t, a, off, commands.DisableAccount{AccountTarget: byToken})
	apptest.Must(t, errs[0])
	wantProblems(t, refusalOf(t, errs[1]), "account.last_admin")
	wantActionRefused(t, a, commands.UnlinkIdentity{AccountTarget: byToken}, "account.last_admin")

	a.Do(commands.SwitchPasswordsOn{})
	_, errs = race(t, a, commands.DisableAccount{AccountTarget: byToken}, off)
	apptest.Must(t, errs[0])
	wantProblems(t, refusalOf(t, errs[1]), "passwords.no_admin")
}
