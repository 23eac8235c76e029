package api_test

import (
	"log/slog"
	"strings"
	"testing"

	"domicile/web/api"
)

func TestRefusedBodies(t *testing.T) {
	c := open(t)
	move := c.register("Quill") + "/move"
	events := c.Events()
	for _, test := range []struct{ name, path, body, fields, codes string }{
		{"no body", "/people", "", "family_name", "name.missing"},
		{
			"all faults at once", move, `{"version":1,"address":{"country":"Atlantis"}}`,
			"address.country address.street address.city on", "country.unknown street.missing city.missing date.missing",
		},
		{"no version", move, `{"on":"2026-03-01","address":` + kiel + `}`, "version", "version.missing"},
		{"a version as text", move, `{"version":"1"}`, "version", "field.invalid"},
		{"a huge version", move, `{"version":1e30}`, "null", "field.invalid"},
		{"a date as forms take it", move, moveBody(1, kiel, "1 Mar 2026"), "on", "date.format"},
		{"an instant", "/people", `{"family_name":"Moss","hired_on":"2026-03-01T00:00:00Z"}`, "hired_on", "date.format"},
		{"no such day", move, moveBody(1, kiel, "2026-02-30"), "on", "date.no_such_day"},
		{"too far ahead", move, moveBody(1, kiel, "2040-01-01"), "on", "date.too_late"},
		{"an unknown field", "/people", `{"family_name":"Moss","city":"Ulm"}`, "city", "field.unknown"},
		{"an unknown field inside", "/people", `{"address":{"zip":"1"}}`, "address.zip", "field.unknown"},
		{"the sender's own field", move, `{"version":1,"Actor":"` + nobody + `"}`, "Actor", "field.unknown"},
		{"a postcode as a number", "/people", `{"address":{"postal_code":1067}}`, "address.postal_code", "field.invalid"},
		{"a control character", "/people", `{"family_name":"Mo\u0000ss"}`, "family_name", "text.unreadable"},
		{"not an object", "/people", `[]`, "null", "field.invalid"},
		{"a wrong role", "/tokens", `{"name":"payroll","role":"employee"}`, "role", "role.unknown"},
		{"too many people", "/accounts/invite-employees", `{"people":[` + strings.Repeat(`"`+nobody+`",`, 500) + `"` + nobody + `"]}`, "people", "field.invalid"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c.in(t).post(test.path, test.body).is(422, "code=input.refused", "errors.*.field="+test.fields, "errors.*.code="+test.codes)
		})
	}
	c.post(move, "").is(400, "code=body.unreadable")
	c.post("/people", `{"family_name":"`+strings.Repeat("a", 64<<10)+`"}`).is(413, "code=body.too_large")
	c.with("Content-Type", "application/x-www-form-urlencoded").post("/people", "family_name=Moss").is(415, "code=body.not_json")
	c.keyed(strings.Repeat("k", 256)).post("/people", `{"family_name":"Moss"}`).is(422, "errors.*.field=Idempotency-Key")
	if c.Events() != events || c.log.Len() > 0 {
		t.Errorf("refusals wrote %d events, and logged %q", c.Events()-events, c.log)
	}
}

func TestRefusedParameters(t *testing.T) {
	c := open(t)
	for _, test := range []struct{ path, field, code string }{
		{"/people?limit=1001", "limit", "field.invalid"},
		{"/people?limit=0", "limit", "field.invalid"},
		{"/people?min_position=soon", "min_position", "field.invalid"},
		{"/people?status=gone", "status", "field.invalid"},
		{"/people?country=Atlantis", "country", "country.unknown"},
		{"/people?after=1234", "after", "cursor.unknown"},
		{"/tokens?after=1234", "after", "cursor.unknown"},
		{"/addresses?day=2026-03-01", "day", "field.unknown"},
		{"/addresses?on=01.03.2026", "on", "date.format"},
		{"/reports/headcount?on=0000-01-01", "on", "date.too_early"},
		{"/reports/relocations?from=2026-03-02&until=2026-03-01", "until", "period.reversed"},
		{"/people?q=" + strings.Repeat("x", 201), "q", "field.invalid"},
		{"/people?known_at=2026-03-01T00:00:00Z", "known_at", "field.unknown"},
		{"/people/export?on=soon", "on", "date.format"},
		{"/changes?account_id=17", "account_id", "filter.unknown"},
		{"/requests?person_id=17", "person_id", "field.invalid"},
	} {
		c.get(test.path).is(422, "errors.*.field="+test.field, "errors.*.code="+test.code)
	}
	for _, path := range []string{"/people?q=%00", "/people?department=%ff", "/accounts?q=%00", "/reports/headcount?on=9999-12-31"} {
		c.get(path).is(200, "items=[]")
	}
}

func TestWarningsAndOffers(t *testing.T) {
	c := open(t)
	const doubtful = `"family_name":"Moss","address":{"street":"Weg 1","postal_code":"12","city":"Ulm","country":"DE"}}`
	c.post("/people", "{"+doubtful).is(422, "code=input.doubtful", "errors.*.field=address.postal_code", "errors.*.warning=true")
	c.post("/people", `{"accept_warnings":true,`+doubtful).is(201)

	path := c.register("Quill")
	c.post(path+"/move", moveBody(1, bonn, "2026-03-01")).is(422, "errors.*.code=move.same_address", "errors.*.warning=false",
		"errors.0.offer.command=correct-move-date", "errors.0.offer.item="+c.get(path).at("residences.0.id"))
}

func TestProblemsInGerman(t *testing.T) {
	c := open(t).with("Accept-Language", "de-AT, en;q=0.5")
	c.post("/people", `{"zip":"1"}`).is(422, "detail=Die Anfrage wurde aus den aufgeführten Gründen abgelehnt.",
		"errors.0.message=Ein solches Feld oder einen solchen Parameter gibt es hier nicht.").hasHeader("Content-Language", "de")
}

func TestInternalErrorsStayHidden(t *testing.T) {
	c := open(t)
	loggedOnce := func(got answer, route, cause string) {
		t.Helper()
		got.is(500, "code=server.failed")
		log := c.log.String()
		if strings.Count(log, "\n") != 1 || !strings.Contains(log, "route=/api/v1"+route+" ") || !strings.Contains(log, cause) || strings.Contains(log, "Quill") {
			t.Errorf("want one line with the route, the cause and no name, got %s", log)
		}
		if strings.Contains(got.Body.String(), cause) {
			t.Errorf("the answer gives the cause away: %s", got.Body)
		}
		c.log.Reset()
	}
	c.Exec(`ALTER TABLE residences RENAME TO mislaid`)
	loggedOnce(c.get("/people?q=Quill"), "/people", "residences")

	c.handler = api.New(api.Config{Office: c.Office, Vault: c.Vault, Log: slog.New(slog.NewTextHandler(c.log, nil))})
	loggedOnce(c.get("/people/"+nobody), "/people/{id}", "nil pointer")
}

func TestBusyDatabaseAsksForARetry(t *testing.T) {
	c := open(t)
	// The trigger stands in for a server that is shutting down.
	c.Exec(`CREATE FUNCTION away() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE admin_shutdown; END $$`)
	c.Exec(`CREATE TRIGGER away BEFORE INSERT ON events EXECUTE FUNCTION away()`)
	c.keyed("a").post("/people", `{"family_name":"Quill"}`).is(503, "code=server.unavailable").hasHeader("Retry-After", "1")

	c.Exec(`DROP TRIGGER away ON events`)
	c.keyed("a").post("/people", `{"family_name":"Quill"}`).is(201)
	c.get("/people").is(200, "items.*.family_name=Quill")
}
