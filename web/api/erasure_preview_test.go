package api_test

import (
	"fmt"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func TestAnErasuresPreviewSaysWhatStaysAndWhomPayrollHas(t *testing.T) {
	c := open(t)
	c.Do(commands.SetRetention{Years: "5"})
	hire := commands.RegisterPerson{Number: "0042", GivenName: "Jo", FamilyName: "Alder", PayrollGroup: "Monthly"}
	double := c.Send(hire)
	c.post("/handovers", `{"through":"2026-05-31","baseline":true}`).is(201)
	c.Send(commands.RetractRegistration{Target: apptest.After(double)})
	jo := c.Send(commands.EndEmployment{Target: apptest.After(c.Send(hire)), On: "2015-03-31"})
	lodging := apptest.Kiel
	lodging.Extra = "c/o Alder"
	ben := c.Register("Ben", "Ostrow", lodging)

	for _, path := range []string{"/people/" + jo.Person.String() + "/erase", "/retention/erase"} {
		c.get(path+"/preview").is(200, "people.*.person_id="+jo.Person.String(), "people.*.version=2", "retracted_registrations=1",
			"stays.*.person_id="+ben.Person.String(), "stays.*.field=address", "stays.*.text=c/o Alder",
			"payroll.*.person_id="+double.Person.String(), "payroll.*.number=0042", "payroll.*.payroll_group=Monthly")
		c.get(path+"/export").holds(2, "0042,Monthly,"+double.Person.String())
	}

	c.post("/retention/erase", fmt.Sprintf(`{"people":%s}`, c.get("/retention/erase/preview").at("people"))).is(200, "erased=1")
	c.get("/handovers/preview?through=2026-05-31").is(200, "items.0.person_id="+double.Person.String(), "items.0.kinds.*=erased")
	c.get("/people/" + jo.Person.String() + "/erase/preview").is(410)
	c.get("/people/" + jo.Person.String() + "/erase/export").is(410)
	c.get("/retention/erase/preview").is(200, "people=[]", "payroll=[]")
	c.post("/people/"+ben.Person.String()+"/place-hold", `{"reason":"Case 17"}`).is(200)
	c.get("/people/"+ben.Person.String()+"/erase/preview").is(422, "errors.*.code=erase.held")
}
