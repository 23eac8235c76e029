package api_test

import "testing"

func TestAKeyIsTheSameWithAndWithoutItsQuotes(t *testing.T) {
	c := open(t)
	for _, keys := range [][2]string{{`"k1"`, `k1`}, {`k2`, `"k2"`}, {`"k\"3"`, `k"3`}} {
		first := c.keyed(keys[0]).post("/people", `{"family_name":"Quill"}`).is(201)

		c.keyed(keys[1]).post("/people", `{"family_name":"Quill"}`).is(201, "person_id="+first.at("person_id"))
		c.keyed(keys[1]).post("/people", `{"family_name":"Moss"}`).is(422, "code=key.reused")
	}
	c.get("/people").is(200, "items.*.family_name=Quill Quill Quill")
}

func TestAnImportsKeyIsTheSameWithAndWithoutItsQuotes(t *testing.T) {
	c := open(t)
	files := c.with("Content-Type", "text/csv")
	const file = "number,name\n1,Ada Quill\n"
	first := files.keyed(`"may"`).post("/imports", file).is(200, "registered=1")

	if again := files.keyed(`may`).post("/imports", file).is(200, "registered=1"); again.at("id") != first.at("id") {
		t.Errorf("the repeat answered %s, want %s", again.Body, first.Body)
	}
}
