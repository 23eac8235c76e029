package api_test

import (
	"fmt"
	"testing"

	"domicile/internal/testing/apptest"
)

func TestUndoAnImport(t *testing.T) {
	c := open(t)
	imported := c.withFile().post("/imports?map=Who%3Dname&country=DE", may).is(200).at("id")
	seen := c.post("/repairs/undo", fmt.Sprintf(`{"batch":%q,"dry_run":true}`, imported)).
		is(200, "id=null", "changed=2", "people.*.before.family_name=Ostrow Quill", "people.*.after.retracted=true true")
	quill := seen.at("people.1.before.id")
	c.post("/people/"+quill+"/move", moveBody(1, ulm, "2026-03-01")).is(200)

	body := fmt.Sprintf(`{"batch":%q,"position":%s,"reason":"Wrong file"}`, imported, seen.at("position"))
	id := c.keyed("k").post("/repairs/undo", body).is(200, "status=finished", "changed=1", "left_alone=1", "missed.*.person="+quill).at("id")

	c.keyed("k").post("/repairs/undo", body).is(200, "id="+id, "changed=1")
	c.keyed("k").post("/repairs/undo", fmt.Sprintf(`{"batch":%q}`, id)).is(422, "code=key.reused")
	c.post("/repairs/undo", body).is(200, "id=null", "changed=0", "unchanged=1")
	c.post("/repairs/undo", fmt.Sprintf(`{"batch":%q}`, nobody)).is(404)
	c.post("/repairs/undo", `{}`).is(422, "errors.*.field=batch")
	c.get("/people").is(200, "items.*.family_name=Quill")
	c.get("/imports/"+imported).is(200, "undone=1")
	c.get("/repairs/"+id).is(200, "kind=undo", "undoes="+imported, "by.name=admin-script")
	c.get("/repairs/" + imported).is(404)
	c.get("/repairs/export").holds(2, id+",undo,"+imported, ",finished,1,0,1,0,")
}

func TestRenameAStreet(t *testing.T) {
	c := open(t)
	quill, out := c.register("Quill"), c.Register("Ben", "Ostrow", apptest.Bonn).Person

	c.post("/repairs/rename", `{"new_city":"Beuel"}`).is(422, "errors.*.field=address.country address.city on")
	c.post("/repairs/rename", fmt.Sprintf(`{"address":{"country":"DE","city":"Bonn","street":"Lindenweg"},
		"new_street":"Ahornallee","on":"2026-06-01","leave_out":[%q]}`, out)).is(200, "changed=1", "unchanged=1")

	c.get(quill).is(200, "residences.*.wordings.*.address.street=Lindenweg 1 Ahornallee 1")
	c.CatchUp()
	c.get("/reports/moves").is(200, "items=[]")
}

func TestCorrectFindingsTogether(t *testing.T) {
	c := open(t)
	c.withFile().post("/imports?map=Who%3Dname&country=DE", may).is(200)
	c.CatchUp()
	wording := c.get("/reports/data-quality?kind=postal_code").at("items.0.wording")

	c.post("/repairs/correct", `{"kind":"postal_code"}`).is(422, "errors.*.code=correction.selection")
	c.post("/repairs/correct", fmt.Sprintf(`{"kind":"postal_code","wordings":[%q]}`, wording)).is(200, "changed=1")

	c.get("/people?q=ostrow").is(200, "items.0.address.postal_code=01067")
}
