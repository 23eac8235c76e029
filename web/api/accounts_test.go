package api_test

import (
	"path"
	"strings"
	"testing"

	"domicile/internal/auth"
)

// opens checks that a link is the office's, and leads to an account.
func (c client) opens(url, account string) {
	c.t.Helper()
	token, err := c.Vault.Find(c.t.Context(), auth.Link, path.Base(url))
	if err != nil || token.Account.String() != account || !strings.HasPrefix(url, "http://127.0.0.1:8080/welcome/") {
		c.t.Errorf("%s opens the account %s (%v), want %s", url, token.Account, err, account)
	}
}

func TestManageAnAccount(t *testing.T) {
	c := open(t)
	person := c.post("/people", `{"number":"7","family_name":"Quill"}`).is(201).at("person_id")
	const invite = `{"name":"ida","role":"viewer"}`
	invited := c.keyed("a").post("/accounts", invite).is(201)
	id := invited.at("account_id")
	c.opens(invited.at("link.url"), id)
	c.keyed("a").post("/accounts", invite).is(201, "account_id="+id, "link=null")
	c.post("/accounts", invite).is(422, "errors.*.code=account.name_taken")

	account := "/accounts/" + id
	for _, step := range []struct{ action, body, fact string }{
		{"change-role", `{"role":"editor","reason":"Promoted"}`, "role=editor"},
		{"rename", `{"name":"ida.quill","full_name":"Ida Quill"}`, "full_name=Ida Quill"},
		{"link-person", `{"number":"7"}`, "person_id=" + person},
		{"disable", "", "disabled=true"},
		{"enable", "{}", "disabled=false"},
	} {
		c.post(account+"/"+step.action, step.body).is(200, "account_id="+id)
		c.get(account).is(200, step.fact, "last_sign_in=null")
	}
	c.post(account+"/unlink-identity", "").is(422, "errors.*.code=change.nothing")
	c.opens(c.post(account+"/reset-password", "").is(200).at("link.url"), id)

	c.get(account+"/activity").is(200, "items.2.type=RoleChanged", "items.2.reason=Promoted", "items.2.by.name=admin-script")
	c.get("/accounts").is(200, "items.*.name=admin-script ida.quill")
	for _, filter := range []string{"q=quill", "role=editor", "kind=human", "person_id=" + person} {
		c.get("/accounts?"+filter).is(200, "items.*.id="+id, "items.*.number=7")
	}
}

func TestInviteEmployees(t *testing.T) {
	c := open(t)
	person := c.post("/people", `{"family_name":"Quill","email":"quill@example.com"}`).is(201).at("person_id")
	body := `{"people":["` + person + `"]}`
	invited := c.keyed("a").post("/accounts/invite-employees", body).is(201, "invitations.*.person_id="+person, "invitations.*.name=quill@example.com")
	c.opens(invited.at("invitations.0.link.url"), invited.at("invitations.0.account_id"))
	c.keyed("a").post("/accounts/invite-employees", body).is(201, "invitations=[]")
	c.post("/accounts/invite-employees", `{"people":[]}`).is(422, "errors.*.code=change.nothing")
}

func TestATokenIsShownOnce(t *testing.T) {
	c := open(t)
	const body = `{"name":"payroll","role":"viewer"}`
	created := c.keyed("a").post("/tokens", body).is(201)
	c.keyed("a").post("/tokens", body).is(201, "token=null")
	listed := c.get("/tokens").is(200, "items.*.name=admin-script payroll", "items.1.id="+created.at("token.id"), "items.1.used_at=null")
	if strings.Contains(listed.Body.String(), created.at("token.secret")) {
		t.Errorf("the list gives the secret away: %s", listed.Body)
	}
}
