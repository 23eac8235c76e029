package api_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestMerge(t *testing.T) {
	c := open(t)
	a := c.post("/people", `{"number":"1","family_name":"Quill","address":`+bonn+`}`).is(201).at("person_id")
	b := c.post("/people", `{"number":"2","family_name":"Quil","email":"q@example.org","address":`+kiel+`}`).is(201).at("person_id")
	c.post("/handovers", `{"through":"2026-04-30"}`).is(201)
	merge := func(other string, version int, choices string) answer {
		return c.post("/people/"+a+"/merge", fmt.Sprintf(`{"version":1,"other":%q,"other_version":%d%s}`, other, version, choices))
	}

	merge(b, 2, "").is(409)
	merge(nobody, 1, "").is(422, "errors.*.field=other")
	merge(b, 1, `,"from_other":["nickname"]`).is(422, "errors.*.code=merge.fact_unknown")
	merge(b, 1, `,"without":["`+nobody+`"]`).is(422, "errors.*.field=without")
	merge(b, 1, "").is(200, "person_id="+a, "version=2", "notices.*.code=merge.no_day")

	c.get("/people/"+a).is(200, "family_name=Quill", "email=q@example.org", "former_numbers.*=2", "merged_into=null", "merged_from.*="+b,
		"residences.*.address.city=Bonn", "retracted_items.*.kind=residence")
	c.get("/people/"+b).is(200, "merged_into="+a, "retracted=false")
	c.get("/people/"+b+"/history").is(200, "items.*.type=PersonRegistered MergedAway")
	c.get("/people?number=2").is(200, "items.*.id="+a)
	c.post("/people/"+b+"/move", moveBody(2, ulm, "2026-01-01")).is(422, "errors.*.code=person.merged_into", "errors.0.holder="+a)
	c.get("/people/"+a+"/dossier").is(200, "merged_records.*.person.id="+b)
	c.get("/people/"+b+"/erase/preview").is(200, "merged_records.*="+a, "retracted_registrations=0")

	handover := "/handovers/" + c.post("/handovers", `{"through":"2026-05-31"}`).is(201).at("id")
	c.get(handover).is(200, "items.*.kinds.*=removed", "items.*.merged_into="+a, "items.*.merged_into_number=1")
	if file := c.get(handover + "/export").Body.String(); !strings.Contains(file, ","+a+",1") {
		t.Errorf("the file does not name the survivor:\n%s", file)
	}

	c.post("/people/"+b+"/undo", `{"version":2,"change":2}`).is(200, "person_id="+b)
	c.post("/people/"+a+"/merge", `{"version":3,"other":"`+b+`","other_version":3,"from_other":["number"],"from_survivor":["email"]}`).is(200)
	c.get("/people/"+a).is(200, "number=2", "former_numbers.*=1", "email=")
}
