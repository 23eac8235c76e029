package api_test

import (
	"net/http"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func TestAContradictionIsANoticeAndRefusesNothing(t *testing.T) {
	const (
		austin  = `{"street":"1 Elm St","city":"Austin","region":"TX","postal_code":"10001","country":"US"}`
		hamburg = `{"street":"Kai 2","postal_code":"53111","city":"Hamburg","country":"DE"}`
		capital = `{"street":"Weg 2","postal_code":"53111","city":"BONN","country":"DE"}`
	)
	c := open(t)
	mover := c.register("Quill")
	c.register("Ash")
	c.register("Birch")
	c.post("/people", `{"family_name":"Cole","address":`+capital+`}`).is(http.StatusCreated, "notices=[]")

	c.post("/people", `{"family_name":"Dunn","address":`+austin+`}`).is(http.StatusCreated, "notices.*.code=postcode.outside_region")
	c.post(mover+"/move", moveBody(1, hamburg, "2026-03-01")).is(http.StatusOK, "notices.*.code=city.stray")

	ben := c.Register("Ben", "Ostrow", apptest.Ulm)
	own := apptest.After(ben)
	own.Actor = c.Do(commands.Invite{UserName: "ben", Role: string(account.Employee), Number: c.Person(ben.Person).Numbers().Current}).ID
	wish := commands.Address{Street: "Kai 3", PostalCode: "53111", City: "Bremen", Country: "DE"}
	asked := c.Do(commands.RequestMove{Target: own, Address: wish, On: "2026-07-01"})
	if len(asked.Notices) > 0 {
		t.Errorf("the employee is told %v", asked.Notices)
	}
	c.post("/requests/"+asked.ID.String()+"/approve", `{"version":1}`).is(http.StatusOK, "notices.*.code=city.stray")

	c.CatchUp()
	c.get("/reports/data-quality").is(http.StatusOK, "items.*.kind=city_spelling outside_region city city")
	c.post("/repairs/correct", `{"kind":"city_spelling","all":true,"dry_run":true}`).is(http.StatusOK, "people.*.after.address.city=Bonn")
	c.post("/repairs/correct", `{"kind":"city_spelling","all":true}`).is(http.StatusOK, "changed=1")
}
