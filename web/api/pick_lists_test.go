package api_test

import (
	"fmt"
	"testing"

	"domicile/domain/account"
)

func TestAProgramIsToldOfNewAndRespelledValues(t *testing.T) {
	c := open(t)
	c.post("/people", `{"family_name":"Quill","department":"Sales"}`).is(201, "notices.*.code=value.new", "notices.0.field=department")
	reed := c.post("/people", `{"family_name":"Reed","department":"s ales"}`).is(201, "notices.*.code=value.respelled").at("person_id")
	c.get("/people/"+reed).is(200, "department=Sales")
	c.post("/people/"+reed+"/transfer", `{"version":1,"department":"Slaes","on":"2027-01-01"}`).
		is(200, "notices.*.code=value.near", "notices.0.message=Nobody has “Slaes” so far, so it is new on the list. Did you mean “Sales”?")
	c.post("/people", `{"family_name":"Stein","department":"Sales"}`).is(201, "notices=[]")

	c.get("/pick-lists?fact=department").is(200, "items.*.value=Sales Slaes", "items.*.people=3 0", "items.*.others=0 1")
	c.get("/pick-lists?limit=1&after="+c.get("/pick-lists?limit=1").at("next")).is(200, "items.*.value=Slaes", "next=null")
}

func TestAProgramThatChangesOnlyTheCaseOfAValueIsNotRefused(t *testing.T) {
	c := open(t)
	c.post("/people", `{"family_name":"Quill","department":"Sales","payroll_group":"Monthly"}`).is(201)
	first := c.keyed("taken").post("/people", `{"family_name":"Reed","department":"Sales","payroll_group":"Monthly"}`).is(201)
	reed := "/people/" + first.at("person_id")

	for command, body := range map[string]string{
		"/correct-details": `{"version":1,"department":"SALES"}`,
		"/transfer":        `{"version":1,"payroll_group":"monthly","on":"2027-01-01"}`,
	} {
		for range 2 {
			c.keyed(command).post(reed+command, body).is(200, "version=1", "position="+first.at("position"), "notices.*.code=value.respelled change.nothing value.same")
		}
		c.keyed("taken").post(reed+command, body).is(422, "code=key.reused")
	}
	c.get(reed).is(200, "version=1", "department=Sales", "payroll_group=Monthly")
	c.post(reed+"/correct-details", `{"version":1,"department":"Sales"}`).is(422, "errors.*.code=change.nothing")
}

func TestUnitePayrollGroups(t *testing.T) {
	c := open(t)
	editor := c.as(account.Editor)
	for family, group := range map[string]string{"Quill": "Monthly", "Reed": "Monthy", "Stein": ""} {
		c.post("/people", fmt.Sprintf(`{"family_name":%q,"payroll_group":%q}`, family, group)).is(201)
	}
	c.post("/handovers", `{"through":"2026-05-31"}`).is(201)

	const union = `{"fact":"payroll_group","value":"Monthy","new_value":"monthly"`
	c.post("/repairs/relabel", union+`,"dry_run":true}`).is(200, "changed=1", "people.0.after.payroll_group=Monthly", "renamed_groups.*.kind=united")
	id := c.keyed("k").post("/repairs/relabel", union+`}`).is(200, "changed=1").at("id")
	c.keyed("k").post("/repairs/relabel", union+`}`).is(200, "id="+id)
	c.get("/repairs/"+id).is(200, "kind=relabel")
	c.get("/pick-lists").is(200, "items.*.value=Monthly", "items.0.former_names=Monthy")

	c.get("/handovers/preview?through=2026-06-30&payroll_group=Monthy").
		is(200, "items=[]", "notices.*.code=value.renamed", "renamed_groups.0.to=Monthly", "ungrouped.count=1", "ungrouped.people.*.family_name=Stein")
	closed := c.post("/handovers", `{"through":"2026-06-30","payroll_group":"Monthy"}`).is(201, "notices.*.code=value.renamed").at("id")
	c.get("/handovers/"+closed).is(200, "handover.payroll_group=Monthly", "renamed_groups.*.from=Monthy", "ungrouped.people.*.family_name=Stein")

	editor.post("/repairs/undo", fmt.Sprintf(`{"batch":%q}`, id)).is(403, "code=role.insufficient")
	undo := c.post("/repairs/undo", fmt.Sprintf(`{"batch":%q}`, id)).is(200, "changed=1").at("id")
	editor.post("/repairs/undo", fmt.Sprintf(`{"batch":%q}`, undo)).is(403)
	c.get("/handovers/preview?through=2026-07-31").is(200, "items=[]", "renamed_groups.*.kind=separated")
}
