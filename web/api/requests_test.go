package api_test

import (
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

// employee registers someone in Bonn with an account. It returns them as the sender and target of a request, and their path.
func (c client) employee(name string) (commands.Target, string) {
	target := apptest.After(c.Send(commands.RegisterPerson{Number: name, GivenName: name, Address: apptest.Bonn}))
	target.Actor = c.Do(commands.Invite{UserName: name, Role: "employee", Number: name}).ID
	return target, "/people/" + target.Person.String()
}

// askToMove returns the path of a request to move to Kiel.
func (c client) askToMove(by commands.Target) string {
	by.Reason = "New flat"
	return "/requests/" + c.Do(commands.RequestMove{Target: by, Address: apptest.Kiel, On: "2026-06-01"}).ID.String()
}

func TestApproveARequest(t *testing.T) {
	c := open(t).as(account.Editor)
	ida, person := c.employee("Ida")
	request := c.askToMove(ida)
	c.get(request).is(200, "status=open", "kind=move", "given_name=Ida", "address.city=Kiel", "old_address.city=Bonn",
		"on=2026-06-01", "note=New flat", "overtaken=false", "decision=null")

	c.post(person+"/move", moveBody(1, ulm, "2026-01-01")).is(200)
	c.get(request).is(200, "overtaken=true", "person_version=2")
	c.post(request+"/approve", `{"version":1}`).is(409, "code=version.stale")
	c.post(request+"/approve", `{"version":2,"address":{"street":"Kai 2","postal_code":"24103","country":"DE"}}`).is(422, "errors.*.field=address.city")
	for range 2 {
		c.keyed("a").post(request+"/approve", `{"version":2,"on":"2026-06-02"}`).is(200, "person_id="+ida.Person.String(), "version=3")
	}
	c.post(request+"/approve", `{"version":3}`).is(422, "errors.*.code=request.approved")

	c.get(request).is(200, "status=approved", "decision.on=2026-06-02", "decision.address.city=Kiel", "decision.by.name=editor-script")
	c.get(person+"/history").is(200, "items.*.requested_by=null null Ida", "items.2.by.name=editor-script")
}

func TestCloseARequestAsDone(t *testing.T) {
	c := open(t).as(account.Editor)
	ida, person := c.employee("Ida")
	request := c.askToMove(ida)
	c.post(request+"/close-as-done", "").is(422, "errors.*.code=request.not_done")
	c.Send(commands.MovePerson{Target: commands.Target{Person: ida.Person, Version: 1}, Address: apptest.Kiel, On: "2026-06-15"})

	c.post(request+"/close-as-done", `{"reason":"Told by phone"}`).is(200)

	c.get(request).is(200, "status=approved", "already_done=true", "decision.on=2026-06-15", "decision.reason=Told by phone")
	c.get(person).is(200, "version=2")
}

func TestDeclineARequest(t *testing.T) {
	c := open(t).as(account.Editor)
	ida, person := c.employee("Ida")
	jo, _ := c.employee("Jo")
	request := c.askToMove(ida)
	c.askToMove(jo)

	c.post(request+"/decline", "").is(422, "errors.*.field=reason")
	id := c.post(request+"/decline", `{"reason":"No proof"}`).is(200).at("request_id")

	c.get("/requests?status=open").is(200, "items.*.given_name=Jo")
	c.get("/requests?person_id="+ida.Person.String()).is(200, "items.*.id="+id, "items.*.decision.reason=No proof", "items.*.decision.address=null")
	c.get(person).is(200, "version=1")
}
