package api_test

import "testing"

func TestStatusAndRebuild(t *testing.T) {
	c := open(t)
	c.CatchUp()
	c.register("Quill")

	c.post("/status/rebuild", `{"names": ["nothing"]}`).is(422, "errors.*.code=name.unknown")
	c.post("/status/rebuild", `{"names": ["moves"]}`).is(202, "reports.0.name=moves", "reports.0.lag_events=1", "reports.0.rebuild.state=wanted", "reports.1.rebuild=null")
	c.Rebuild()

	c.get("/status").is(200, "reports.0.lag_events=0", "reports.0.rebuild=null", "lists.0.name=employees")
}
