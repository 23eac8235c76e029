package api_test

import (
	"testing"

	"domicile/commands"
	"domicile/domain/account"
)

func TestTheRulesForSigningIn(t *testing.T) {
	c := open(t)
	c.get("/sign-in").is(200, "second_factor=[]", "passwords=true", "single_sign_on=false", "grace_days=null")

	c.post("/sign-in/require-second-factor", `{"admin":true,"editor":true}`).is(200)
	c.post("/sign-in/require-second-factor", `{"editor":false,"reason":"Too soon"}`).is(200)
	c.post("/sign-in/require-second-factor", `{"admin":true}`).is(422, "errors.*.code=change.nothing")
	c.post("/sign-in/set-grace-period", `{"days":0}`).is(200)
	c.post("/sign-in/set-grace-period", `{"days":-1}`).is(422, "errors.*.code=grace.days")
	c.post("/sign-in/switch-passwords-off", "").is(422, "errors.*.code=passwords.no_provider")
	c.post("/sign-in/end-all-sessions", "").is(200)

	c.Exec(`UPDATE tokens SET created_at = now() - interval '1 day'`) // an admin's token needs neither a factor nor a password
	c.get("/sign-in").is(200, "second_factor.0=admin", "grace_days=0")
	c.get("/sign-in/activity").is(200, "items.2.reason=Too soon", "items.4.type=AllSessionsEnded", "items.4.by.name=admin-script")

	invited := c.post("/accounts", `{"name":"ida","role":"viewer"}`).is(201).at("account_id")
	stray := c.Do(commands.SingleSignOn{Identity: account.Identity{Issuer: "https://id.example.org", Subject: "1"}}).ID.String()
	c.post("/accounts/"+stray+"/join", `{"into":"ida"}`).is(200, "account_id="+invited)
	c.get("/accounts/"+invited).is(200, "single_sign_on=true", "second_factor=false")
	c.post("/accounts/"+invited+"/remove-second-factor", "").is(422, "errors.*.code=factor.none")
	c.post("/accounts/"+invited+"/end-sessions", "").is(200)
}
