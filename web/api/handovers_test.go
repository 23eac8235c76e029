package api_test

import (
	"testing"
	"time"

	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func TestPreviewCloseAndVoidAHandover(t *testing.T) {
	admin := open(t)
	c := admin.as(account.Editor)
	id := c.post("/people", `{"number":"7","family_name":"Quill","payroll_group":"A","hired_on":"2020-01-01","address":`+bonn+`}`).is(201).at("person_id")
	quill := "/people/" + id
	baseline := c.post("/handovers", `{"through":"2026-04-30","baseline":true}`).is(201, "through=2026-04-30").at("id")
	c.get("/handovers/"+baseline).is(200, "items=[]", "handover.baseline=true")

	position := c.post(quill+"/move", moveBody(1, kiel, "2026-04-01")).is(200).at("position")
	row := []string{
		"items.*.person_id=" + id, "items.*.number=7", "items.*.family_name=Quill", "items.0.kinds.*=moved",
		"items.0.before.*.address.city=Bonn", "items.0.before.*.until=null",
		"items.0.after.*.address.city=Bonn Kiel", "items.0.after.*.from=null 2026-04-01", "items.0.after.*.until=2026-03-31 null",
		"items.0.details_before.payroll_group=A", "items.0.details_after.employments.*.hired_on=2020-01-01",
		"items.*.retroactive=true", "items.*.cross_border=false", "next=null",
	}
	c.get("/handovers/preview?through=2026-05-31&payroll_group=A").is(200, append(row, "position="+position, "version=1")...)
	c.post(quill+"/move", moveBody(2, ulm, "2026-05-01")).is(200)

	body := `{"through":"2026-05-31","payroll_group":"A","position":` + position + `}`
	may := "/handovers/" + c.keyed("k").post("/handovers", body).is(201, "position="+position, "through=2026-05-31").at("id")
	c.keyed("k").post("/handovers", body).is(201, "id="+may[len("/handovers/"):])
	c.post("/handovers", body).is(409, "code=handover.overtaken")
	c.get(may).is(200, row...)
	c.get(may+"/export").holds(2, "number,given_name,family_name,payroll_group,kind,field,old,new,valid_from,retroactive,cross_border,new_street",
		`7,,Quill,A,moved,address,"Lindenweg 1, 53111 Bonn, DE","Hafenstraße 2, 24103 Kiel, DE",2026-04-01,true,false,Hafenstraße 2`)

	c.post("/handovers/"+baseline+"/void", "").is(422, "errors.*.code=handover.not_latest")
	c.post(may+"/void", "").is(200)
	c.get("/handovers").is(200, "items.*.payroll_group=A null", "items.*.rows=1 0", "items.0.voided_by.name=editor-script", "items.1.voided_at=null")
	c.get("/handovers/export").holds(3, ",A,2026-05-31,false,1,1,0,")
	c.get("/handovers/preview?through=2026-05-31").is(200, "items.0.after.*.address.city=Bonn Kiel Ulm")

	admin.post(quill+"/erase", `{"version":3}`).is(200)
	c.get(may).is(200, "items.*.person_id="+id, "items.*.family_name=", "items.0.kinds.*=erased", "items.0.after=[]", "items.*.details_after=null")
	c.get(may+"/export").holds(2, ",,,,erased,,,,,false,false,,,,,,,"+id)
}

func TestAHandoversStampEndsJustBeforeTheFirstChangeThatItLacks(t *testing.T) {
	c := open(t)
	quill := c.post("/people", `{"family_name":"Quill","address":`+bonn+`}`).is(201)
	moved := c.post("/people/"+quill.at("person_id")+"/move", moveBody(1, kiel, "2026-04-01")).is(200)
	movedAt, err := time.Parse(time.RFC3339Nano, moved.at("recorded_at"))
	apptest.Must(t, err)
	stamp := []string{"freshness.up_to=" + movedAt.Add(-time.Microsecond).Format(time.RFC3339Nano), "freshness.behind=false"}

	c.get("/handovers/preview?through=2026-05-31&position="+quill.at("position")).is(200, stamp...)
	id := c.post("/handovers", `{"through":"2026-05-31","position":`+quill.at("position")+`}`).is(201).at("id")
	c.get("/handovers/"+id+"?min_position="+moved.at("position")).is(200, append(stamp, "items.0.after.*.address.city=Bonn")...)
	wholeSecond := movedAt.Truncate(time.Second).Add(-time.Second)
	c.get("/handovers/"+id+"/export").holds(4, wholeSecond.Format(":04:05"))
}

func TestBadHandoversAreRefused(t *testing.T) {
	c := open(t)
	c.post("/handovers", `{"through":"2026-05-31"}`).is(201)

	for body, field := range map[string]string{
		`{}`:                       "through",
		`{"through":"31.05.2026"}`: "through",
		`{"through":"2026-02-30"}`: "through",
		`{"through":"2026-05-30"}`: "through",
		`{"through":"2026-06-30","baseline":true}`:          "baseline",
		`{"through":"2026-06-30","position":999}`:           "position",
		`{"through":"2026-06-30","version":2}`:              "version",
		`{"through":"2026-06-30","position":-1}`:            "position",
		`{"through":"2026-06-30","payroll_group":"\u0000"}`: "payroll_group",
	} {
		c.post("/handovers", body).is(422, "errors.*.field="+field)
	}
	c.get("/handovers/preview?through=2026-05-30").is(422, "errors.*.code=handover.goes_back")
	c.get("/handovers/preview?through=2026-06-30&after=x").is(422, "errors.*.field=after")

	c.post("/handovers", `{"through":"2026-06-30","payroll_group":"B"}`).is(422, "code=input.doubtful", "errors.*.code=handover.group_unknown")
	c.post("/handovers", `{"through":"2026-06-30","payroll_group":"B","accept_warnings":true}`).is(201)
	c.post("/handovers", `{"through":"2026-07-31","payroll_group":"B"}`).is(201)
}
