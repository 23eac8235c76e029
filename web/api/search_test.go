package api_test

import "testing"

func TestSearchSaysByWhichOtherNameItFoundSomeone(t *testing.T) {
	c := open(t)
	c.post(c.register("Quill")+"/change-name", `{"version":1,"given_name":"Ada","family_name":"Mueller","on":"2025-01-01"}`).is(200)

	for _, path := range []string{"/people", "/addresses", "/changes"} {
		c.get(path+"?q=quill").is(200, "items.0.family_name=Mueller", "items.0.found_by=Ada Quill")
		c.get(path+"?q=muller").is(200, "items.0.family_name=Mueller", "items.0.found_by=(absent)")
	}
}
