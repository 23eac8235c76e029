package api_test

import "testing"

func TestALeaverWithAPlannedRehireIsCurrent(t *testing.T) {
	c := open(t)
	person := c.register("Quill")
	back := c.Today().AddDays(30).String()
	c.post(person+"/end-employment", `{"version":1,"on":"2025-03-31"}`).is(200)
	c.get("/people?status=left").is(200, "items.0.family_name=Quill", "items.0.rehired_on=null")

	c.post(person+"/resume-employment", `{"version":2,"on":"`+back+`"}`).is(200)

	c.get("/people").is(200, "items.0.left_on=2025-03-31", "items.0.rehired_on="+back)
	c.get("/people?status=left").is(200, "items=[]")
	c.get(person).is(200, "left_on=2025-03-31", "rehired_on="+back)
}
