package api_test

import (
	"fmt"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

// leavers sets a period of five years, and returns two people who are past it.
func (c client) leavers() (first, second commands.Receipt) {
	c.Do(commands.SetRetention{Years: "5"})
	return c.leaver("Alder", "2015-03-31"), c.leaver("Birke", "2021-06-14")
}

func (c client) leaver(name, on string) commands.Receipt {
	return c.Send(commands.EndEmployment{Target: apptest.After(c.Register("Jo", name, apptest.Ulm)), On: on})
}

func TestRetentionErasesOnlyThoseWhoAreDueAndUnchanged(t *testing.T) {
	c := open(t)
	alder := c.leaver("Alder", "2015-03-31")
	c.get("/retention").is(200, "items=[]")
	body := func(people ...commands.Receipt) (list string) {
		for _, p := range people {
			list += fmt.Sprintf(`,{"person_id":%q,"version":%d}`, p.Person, p.Version)
		}
		return `{"people":[` + list[1:] + `]}`
	}
	c.post("/retention/erase", body(alder)).is(422, "errors.*.code=retention.none")
	for _, years := range []string{"0", "-1", "101"} {
		c.post("/retention/period", `{"years":`+years+`}`).is(422, "errors.*.code=retention.years")
	}
	c.post("/retention/period", `{"years":5}`).is(200)
	c.get("/retention/period").is(200, "years=5", "kept_from=2021-06-15")

	birke, held, changed := c.leaver("Birke", "2021-06-14"), c.leaver("Held", "2016-01-31"), c.leaver("Changed", "2017-01-31")
	recent := c.leaver("Recent", "2021-06-15")
	back := c.Send(commands.ResumeEmployment{Target: apptest.After(c.leaver("Back", "2015-01-31")), On: "2026-09-01"})
	c.post("/people/"+held.Person.String()+"/place-hold", `{"reason":"Case 17"}`).is(200)
	c.get("/retention").is(200, "items.*.family_name=Alder Held Changed Birke", "items.*.legal_hold=false true false false")
	c.get("/retention?show=held").is(200, "items.*.family_name=Held")
	c.get("/retention/export").holds(5, "Held,,2016-01-31,true")
	c.Move(changed, apptest.Kiel, "2026-01-01")

	for range 2 { // the second is a repeat
		c.keyed("once").post("/retention/erase", body(alder, held, changed, birke, recent, back, alder)).
			is(200, "erased=2", fmt.Sprint("left_alone.*=", held.Person, changed.Person, recent.Person, back.Person))
	}

	c.get("/people?status=all").is(200, "items.*.family_name=Back Changed Held Recent")
	c.post("/retention/period", `{}`).is(200)
	c.get("/retention").is(200, "items=[]")
	c.CompareWithReplay()
}

func TestADossierHasEverythingAndIsNoted(t *testing.T) {
	c := open(t)
	ida, _ := c.employee("Ida")
	c.askToMove(ida)
	for range 16 { // more than the account's own page shows
		c.Do(commands.DisableAccount{AccountTarget: commands.AccountTarget{Account: ida.Actor}})
		c.Do(commands.EnableAccount{AccountTarget: commands.AccountTarget{Account: ida.Actor}})
	}
	path := "/people/" + ida.Person.String()
	c.post(path+"/change-email", `{"version":1,"email":"ida@example.org","reason":"By phone"}`).is(200)
	c.post("/handovers", `{"through":"2026-05-31"}`).is(201)

	c.as(account.Editor).get(path+"/dossier").is(200, "handovers.*.through=2026-05-31", "handovers.0.row.person_id="+ida.Person.String(),
		"person.email=ida@example.org", "history.1.reason=By phone", "history.1.by.name=admin-script",
		"requests.*.status=open", "account.id="+ida.Actor.String(), "account_activity.0.data.role=employee", "account_activity.33.type=AccountEnabled")

	c.get("/exports").is(200, "items.*.list=dossier", "items.0.by.name=editor-script")
	c.get(c.register("Moss")+"/dossier").is(200, "account=null", "requests=[]", "account_activity=[]")
}
