package api_test

import (
	"net/http"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func TestGivingAScopeRightsAndALastDay(t *testing.T) {
	c := open(t)
	c.Send(commands.RegisterPerson{FamilyName: "Quill", Department: "Sales"})
	kim := "/accounts/" + c.post("/accounts", `{"name":"kim","role":"viewer","scope":{"department":["sales"]},"allow":["protected"]}`).
		is(201, "notices.*.code=value.respelled").at("account_id")
	c.post(kim+"/change-access", `{"scope":{"site":["Bonn"]},"deny":["export"]}`).is(200, "notices.*.field=scope.site", "notices.*.code=scope.nobody")
	c.get(kim).is(200, `scope={"department":["Sales"],"site":["Bonn"]}`, `rights={"addresses":true,"export":false,"protected":true}`)
	c.post(kim+"/change-role", `{"role":"admin"}`).is(422, "errors.*.code=role.scoped")
	c.post(kim+"/change-access", `{"scope":{"city":["Bonn"]}}`).is(422, "errors.*.code=scope.unknown_field")
	if file := c.get("/accounts/export").Body.String(); !strings.Contains(file, ",department=Sales; site=Bonn,true,true,false") {
		t.Errorf("the file lacks the scope and rights: %s", file)
	}

	c.post("/tokens", `{"name":"book","role":"viewer","expires":"31.12.2999"}`).is(422, "errors.*.code=date.format")
	made := c.post("/tokens", `{"name":"book","role":"viewer","expires":"2999-12-31","deny":["addresses"]}`).is(201, "notices=[]")
	book := c.bearing(made.at("token.secret"))
	book.get("/people").is(200)
	c.get("/tokens").is(200, "items.*.expires=null 2999-12-31", "items.*.rights.addresses=true false", "items.*.scope={} {}")

	c.Exec(`UPDATE tokens SET expires_at = now() - interval '1 day' WHERE token_id = $1`, made.at("token.id"))
	apptest.Must(t, c.Vault.Sweep(t.Context()))
	book.get("/people").is(401, "code=token.expired")
	c.get("/tokens").is(200, "items.*.name=admin-script")
}

func TestEveryFileOfTheAPINeedsTheRightToExport(t *testing.T) {
	c := open(t)
	ada := c.Register("Ada", "Quill", apptest.Bonn).Person.String()
	reader := c.bearing(c.post("/tokens", `{"name":"reader","role":"admin","deny":["export"]}`).at("token.secret"))
	published().each(func(method, path string, _ documented) {
		if method != http.MethodGet {
			return
		}
		got := reader.get(strings.Replace(path, "{id}", ada, 1))
		if strings.HasSuffix(path, "/export") || strings.HasSuffix(path, "/dossier") {
			got.is(403, "code=right.export")
		} else if got.Code == http.StatusForbidden || got.Header().Get("Content-Disposition") != "" {
			t.Errorf("%s answers %d, with the headers %v", path, got.Code, got.Header())
		}
	})
	c.get("/exports").is(200, "items=[]")
}

func TestReadingAPersonIsLoggedForAdmins(t *testing.T) {
	c := open(t)
	ada, ben := c.register("Quill"), c.register("Moss")
	id := strings.TrimPrefix(ada, "/people/")
	made := c.post("/tokens", `{"name":"book","role":"viewer"}`)
	book, account, events := c.bearing(made.at("token.secret")), made.at("account_id"), c.Events()

	book.get("/people").is(200)
	book.get("/people/" + nobody).is(404)
	book.get(ada).is(200)
	book.get(ada + "/history").is(200)
	c.get(ben).is(200)
	c.get("/access-log?person_id="+id).is(200, "items.*.what=opened opened", "items.0.account_id="+account, "items.0.person_id="+id)
	c.get("/access-log?account_id="+account).is(200, "items.*.person_id="+id+" "+id)
	c.get("/access-log?account_id=00000000-0000-0000-0000-000000000000").is(200, "items=[]")
	c.get("/access-log?what=protected").is(200, "items=[]")
	if c.Events() != events {
		t.Error("reading has written events")
	}

	if download := c.get(ada+"/dossier").is(200, "access_log.*.what=opened opened"); strings.Contains(download.Body.String(), account) {
		t.Error("the download says who looked")
	}
	c.get("/access-log?person_id="+id).is(200, "items.*.what=opened opened opened")
	c.post(ada+"/erase", `{"version":1}`).is(200)
	c.get(ada).is(410)
	c.get("/access-log").is(200, "items.*.person_id="+strings.TrimPrefix(ben, "/people/"))

	c.post("/access-log/period", `{}`).is(422, "errors.*.field=months")
	c.post("/access-log/period", `{"months":6}`).is(200, "months=6")
	c.get("/access-log/period").is(200, "months=6")
}
