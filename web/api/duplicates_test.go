package api_test

import (
	"fmt"
	"testing"
)

func TestADoubleIsSavedNoticedAndReported(t *testing.T) {
	c := open(t)
	enter := func(number, given string) answer {
		return c.post("/people", fmt.Sprintf(`{"number":%q,"given_name":%q,"family_name":"Qual","born_on":"1980-03-14","address":%s}`, number, given, kiel))
	}
	lisa := enter("1", "Lisa").is(201, "notices=[]").at("person_id")
	mara := enter("2", "Mara").is(201, "version=1", "notices.*.code=double.twins", "notices.0.holder="+lisa).at("person_id")
	c.CatchUp()
	c.get("/reports/duplicates").is(200, "items.*.a.id="+lisa, "items.0.a.number=1", "items.0.b.id="+mara, "items.0.b.number=2",
		"items.0.score=55", "items.0.reasons.0=may be twins", "items.0.codes.0=may_be_twins", "next=null")

	for other, code := range map[string]string{lisa: "distinct.self", "2": "distinct.unknown"} {
		c.post("/people/"+lisa+"/mark-distinct", `{"version":1,"other":"`+other+`"}`).is(422, "errors.*.code="+code)
	}
	c.post("/people/"+lisa+"/mark-distinct", `{"version":1,"other":"`+mara+`"}`).is(200, "version=2")
	c.CatchUp()
	c.get("/reports/duplicates").is(200, "items=[]")
}
