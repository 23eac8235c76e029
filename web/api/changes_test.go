package api_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func instant(r commands.Receipt) string { return r.RecordedAt.UTC().Format(time.RFC3339Nano) }

func TestThePastAsItWasKnown(t *testing.T) {
	c := open(t)
	ada := c.Register("Ada", "Quill", apptest.Bonn)
	c.CatchUp()
	moved := c.Move(ada, apptest.Kiel, "2026-03-01")
	march, person := "/addresses?on=2026-03-31&known_at=", "/people/"+ada.Person.String()

	c.get(march+instant(moved)).is(200, "freshness.behind=true", "freshness.up_to="+instant(ada))
	c.StartWorker()
	c.get(fmt.Sprint(march, instant(moved), "&min_position=", moved.Position)).is(200, "items.*.address.city=Kiel", "freshness.behind=false")
	c.get(march+instant(ada)).is(200, "items.*.address.city=Bonn", "items.0.until=null", "freshness.up_to="+instant(ada))
	c.get(march+"2026-06-15T13:59:59+02:00").is(200, "items=[]")
	c.get(march+"yesterday").is(422, "errors.0.code=time.format")
	if file := c.get("/addresses/export?known_at=" + instant(ada)).is(200).Body.String(); !strings.Contains(file, "Bonn") {
		t.Errorf("the export is %q", file)
	}

	c.get(person+"?known_at="+instant(ada)).is(200, "version=1", "address.city=Bonn")
	c.get(person+"?on=2026-02-28").is(200, "version=2", "address.city=Bonn")
	c.get(person + "?known_at=2020-01-01T00:00:00Z").is(404)
}

func TestChanges(t *testing.T) {
	c := open(t)
	path := c.register("Quill")
	c.register("Moss")
	at := c.post(path+"/move", moveBody(1, kiel, "2026-03-01")).is(200).at("recorded_at")

	account := c.get("/changes?kind=move").is(200, "items.*.family_name=Quill", "items.0.by.name=admin-script",
		`items.0.values.2={"field":"city","new":"Kiel","old":"Bonn","valid_from":"2026-03-01"}`).at("items.0.by.account_id")
	c.get("/changes?account_id="+account).is(200, "items.*.type=PersonMoved")
	c.get("/changes?recorded_from="+at).is(200, "items.*.type=PersonMoved")
	c.get("/changes?person_id="+strings.TrimPrefix(path, "/people/")).is(200, "items.*.version=2 1")
	c.get("/changes?account_id=7&recorded_until=soon").is(422, "errors.*.field=recorded_until account_id")
	for _, list := range []string{"/changes?person_id=", "/changes?batch_id=", "/requests?person_id=", "/accounts?person_id="} {
		c.get(list+uuid.Nil.String()).is(422, "errors.*.code=field.invalid")
	}
	c.get("/changes?kind=move&after=WyJ4Il0").is(422, "errors.0.code=cursor.unknown")

	c.post(path+"/erase", `{"version":2}`).is(200)
	c.get("/changes").is(200, "items.*.family_name=  Moss ", "items.1.values=[]")
	if file := c.get("/changes/export").is(200).Body.String(); !strings.Contains(file, "PersonErased") || strings.Contains(file, "Kiel") || strings.Contains(file, "Quill") {
		t.Errorf("the export is %q", file)
	}
}

func TestEventsAreNullOnceErasedAndNextNeverIs(t *testing.T) {
	c := open(t)
	start := c.get("/events").is(200, "items=[]").at("next")
	ada := c.Move(c.Register("Ada", "Quill", apptest.Bonn), apptest.Kiel, "2026-03-01")

	end := c.get("/events?after="+start).is(200, "items.*.type=PersonRegistered PersonMoved", "items.*.version=1 2", "items.*.schema=1 1",
		"items.1.data.address.city=Kiel", "items.1.person_id="+ada.Person.String(), "items.1.recorded_at="+instant(ada)).at("next")
	c.get("/events?after="+end).is(200, "items=[]", "next="+end)
	c.get(fmt.Sprint("/events?after=", ada.Position-1)).is(200, "items.*.version=2", "next="+end)
	c.get("/events?after=999").is(200, "items=[]", "next=999")
	c.get("/events?after=-1").is(422, "errors.0.code=cursor.unknown")

	c.Send(commands.ErasePerson{Target: apptest.After(ada)})
	c.get("/events").is(200, "items.*.data=null null null")
	c.get("/events?after="+end).is(200, "items.*.type=PersonErased")
}

func TestACursorFromBeforeARestoreIsGone(t *testing.T) {
	c := open(t)
	backup := c.Register("Ada", "Quill", apptest.Bonn)
	inBackup := c.get("/events").at("next")
	c.register("Lost")
	lost := c.get("/events").at("next")

	c.Exec(fmt.Sprintf(`SET LOCAL session_replication_role = replica; DELETE FROM events WHERE position > %d`, backup.Position))

	c.get("/events?after="+lost).is(410, "code=log.restored")
	c.register("Moss") // at the same position
	c.get("/events?after="+lost).is(410, "code=log.restored")
	c.get("/events?after="+inBackup).is(200, "items.*.data.family_name=Moss")
}

func TestAReaderThatFollowsNextMissesNothing(t *testing.T) {
	c := open(t)
	var writers errgroup.Group
	for w := range 6 {
		server := apptest.OpenAt(t, c.URL, apptest.On("2026-06-15")) // each with transactions of its own
		writers.Go(func() (err error) {
			for i := 0; i < 20 && err == nil; i++ {
				if i%5 == 4 {
					_, err = server.Commands.Do(t.Context(), commands.NoteExport{List: "people", Format: "csv"})
				} else {
					_, err = server.Commands.Send(t.Context(), commands.RegisterPerson{FamilyName: fmt.Sprint("Writer ", w)})
				}
			}
			return err
		})
	}
	done := make(chan error, 1)
	go func() { done <- writers.Wait() }()

	var seen []string
	for next := "0"; ; {
		finished := len(done) > 0
		page := c.get("/events?limit=7&after=" + next).is(200)
		seen, next = append(seen, strings.Fields(page.at("items.*.position"))...), page.at("next")
		if finished && page.at("items") == "[]" {
			break
		}
	}

	apptest.Must(t, <-done)
	want := c.Strings(`SELECT e.position::text FROM events e WHERE stream_kind = 'person' ORDER BY e.position`)
	if len(want) != 6*16 || fmt.Sprint(seen) != fmt.Sprint(want) {
		t.Errorf("the reader saw %v of %v", seen, want)
	}
}
