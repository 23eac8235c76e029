package api_test

import (
	"strings"
	"testing"

	"domicile/internal/platform/sheet"
)

const (
	may  = "Number;Who;Street;Postcode;City;Salary\n1;Ada Quill;Lindenweg 1;53111;Bonn;1\n2;Ben Ostrow;Weg 2;1067;Dresden;2\n"
	june = "Number;Street;Postcode;City;Country\n1;Hafenstraße 2;24103;Kiel;DE\n"
)

func (c client) withFile() client { return c.with("Content-Type", "text/csv") }

func TestImport(t *testing.T) {
	c := open(t).withFile()
	const path = "/imports?map=Who%3Dname&country=DE&name=may.csv"

	c.post("/imports?map=Who%3Dname", may).is(422, "code=file.has_errors", "errors.*.row=2 3", "errors.0.field=country")
	c.post("/imports?map=Who%3Dname&dry_run=true", may).is(200, "refused=2", "problems.0.severity=error", "stored=false")
	c.post(path+"&dry_run=true", may).is(200, "registered=2", "stored=false", "id=(absent)")
	c.get("/people").is(200, "items=[]")
	done := c.post(path, may).is(200, "registered=2", "stored=true", "ignored_columns.*=Salary",
		"problems.*.row=3", "problems.0.column=Postcode", "problems.0.severity=warning")

	c.get("/people?min_position="+done.at("position")).is(200, "items.*.family_name=Ostrow Quill")
	c.get("/imports/"+done.at("id")).is(200, "file=may.csv", "status=finished", "registered=2", "done=2", "by.name=admin-script")
	c.post(path, may).is(200, "unchanged=2", "stored=false")
	c.post("/imports?changes=move&on=2026-06-01", june).is(200, "moved=1", "missing.*.number=2")
	c.get("/imports").is(200, "items.*.kind=import import")
}

func TestAnImportLeavesAloneWhoChangedSinceTheDryRun(t *testing.T) {
	c := open(t)
	c.withFile().post("/imports?map=Who%3Dname&country=DE", may).is(200)
	seen := c.withFile().post("/imports?changes=correction&dry_run=true", june).is(200, "corrected=1").at("position")
	c.post("/people/"+c.get("/people?q=quill").at("items.0.id")+"/move", moveBody(1, ulm, "2026-03-01")).is(200)

	c.withFile().post("/imports?changes=correction&position="+seen, june).is(200, "corrected=0", "refused=1", "problems.*.code=person.overtaken")

	c.get("/people?q=quill").is(200, "items.0.address.city=Ulm")
}

func TestARepeatedImportGetsTheFirstCounts(t *testing.T) {
	c := open(t).withFile().keyed("may")
	const path = "/imports?map=Who%3Dname&country=DE"
	first := c.post(path, may).is(200, "registered=2")

	c.post(path, may).is(200, "registered=2", "id="+first.at("id"))
	c.post(path, strings.Replace(may, "Ada", "Ida", 1)).is(422, "code=key.reused")
}

func TestAnImportNamesWhatIsWrongWithTheRequest(t *testing.T) {
	c := open(t).withFile()

	c.post("/imports", "%PDF-1.7").is(422, "errors.*.code=import.pdf")
	c.post("/imports", "").is(422, "errors.*.code=import.empty")
	c.post("/imports?map=Who%3Dboss&country=Atlantis", may).is(422, "errors.*.code=filter.unknown country.unknown")
	c.post("/imports?map=Wer%3Dname", may).is(422, "errors.*.code=import.no_such_column")
	c.post("/imports", strings.Repeat("a", sheet.MaxBytes+1)).is(413, "code=file.too_large")
}

func TestAnImportWarnsOfDoubtsUntilParametersDecide(t *testing.T) {
	c := open(t).withFile()
	const file = "Name;Status;Badge\nAda Quill;Active;P0417\nBen Ostrow;Terminated;P0418\n"

	c.post("/imports?dry_run=true", file).is(200, "registered=2", "problems.*.code=import.like_number import.inactive", "problems.*.row=0 3")
	c.post("/imports?dry_run=true&inactive=skip&map=Badge%3Dignore", file).is(200, "registered=1", "problems.*.code=import.row_skipped")
	c.post("/imports?left_on=2026-05-31&map=Badge%3Dnumber", file).is(200, "registered=2", "problems=[]")
}
