package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

// api calls an operation that must answer with a status.
func (w walker) api(status int, method, path, body string) *page {
	w.t.Helper()
	return w.stranger().send(method, "/api/v1"+path, body, "Authorization", "Bearer "+w.token, "Content-Type", "application/json").is(status)
}

// command sends one about a person, as they are now.
func (w walker) command(status int, person uuid.UUID, name, fields string) *page {
	w.t.Helper()
	return w.api(status, http.MethodPost, fmt.Sprint("/people/", person, "/", name), fmt.Sprintf(`{%s"version": %d}`, fields, w.Person(person).Version()))
}

// column lists one field of each item of a list.
func (w walker) column(path, field string) (values []string) {
	w.t.Helper()
	var list struct{ Items []map[string]json.RawMessage }
	apptest.Must(w.t, json.Unmarshal([]byte(w.api(http.StatusOK, http.MethodGet, path, "").source), &list))
	for _, item := range list.Items {
		values = append(values, strings.Trim(string(item[field]), `"`))
	}
	return values
}

func TestAScopeFollowsTransfersAndChangesAtMidnight(t *testing.T) {
	var now atomic.Pointer[time.Time]
	now.Store(new(time.Date(2026, 6, 30, 21, 30, 0, 0, time.UTC))) // half an hour before midnight in Berlin
	s := serve(t, apptest.Clock(func() time.Time { return *now.Load() }))
	s.Import("number,family_name,site,department,left_on,street,city,country\n"+
		"1,Stays,Kiel,Sales,,Kai 1,Kiel,DE\n2,Goes,Kiel,Sales,,Kai 2,Eckernförde,DE\n3,Comes,Ulm,Sales,,Weg 3,Ulm,DE\n4,Left,Kiel,Sales,2026-01-31,,,\n"+
		"5,Otherwise,Kiel,IT,,,,\n6,Apart,Ulm,Sales,,,,\n7,Lübeck,Lübeck,Sales,,,,\n8,Mistake,Kiel,Sales,,,,\n", importer.Answers{})
	w := (&world{site: s}).walker(account.Editor, "site=Kiel", "site=Lübeck", "department=Sales")
	transfer := func(number, on, site, department string) {
		s.Send(commands.Transfer{Target: w.now(w.numbered(number), ""), On: on, Department: &department, Placement: commands.Placement{Site: &site}})
	}
	transfer("2", "2026-07-01", "Ulm", "Sales")
	transfer("3", "2026-12-01", "Kiel", "Sales")
	transfer("6", "2026-12-01", "Kiel", "IT") // each field fits at some time, but never both at once
	s.CatchUp()
	goes, mistake := w.numbered("2"), w.numbered("8")

	w.command(http.StatusOK, mistake, "retract-registration", "")
	w.api(http.StatusOK, http.MethodGet, "/people/"+mistake.String(), "")
	equal(t, "the people", []string{"1", "2", "3", "4", "7"}, w.column("/people?status=all&sort=number", "number"))
	equal(t, "the cities", []string{"Eckernförde", "Kiel", "Ulm"}, w.column("/reports/headcount", "city"))
	w.clientOf(w.account).open("/people").shows("4 people").hides(">IT<")

	now.Store(new(now.Load().Add(time.Hour)))
	equal(t, "the people after midnight", []string{"1", "3", "4", "7"}, w.column("/people?status=all&sort=number&on=2026-01-01", "number"))
	equal(t, "the cities after midnight", []string{"Kiel", "Ulm"}, w.column("/reports/headcount", "city"))
	w.api(http.StatusNotFound, http.MethodGet, "/people/"+goes.String(), "")
	w.command(http.StatusNotFound, goes, "change-email", `"email": "goes@example.org", `)
	w.command(http.StatusOK, mistake, "reinstate-registration", "")
	s.CompareWithReplay()
}

func TestAScopedClerkWritesOnlyWithinTheScope(t *testing.T) {
	w := newWorld(t).walker(account.Editor, "site=Kiel")
	clerk := w.clientOf(w.account)

	t.Log("a taken number names nobody")
	w.api(http.StatusConflict, http.MethodPost, "/people", `{"number": "x-9911", "family_name": "Twin", "site": "Kiel"}`).hides(w.otto.String())
	clerk.open("/people/new").holds("site", "Kiel").submit("family_name", "Twin", "number", "X-9911").is(http.StatusUnprocessableEntity).hides(w.otto.String(), "Outland")

	t.Log("nobody is entered out of sight, and no hidden value is proposed")
	w.api(http.StatusUnprocessableEntity, http.MethodPost, "/people", `{"family_name": "Nowhere"}`).shows("scope.outside")
	w.api(http.StatusCreated, http.MethodPost, "/people", `{"family_name": "Near", "site": "Kiel", "department": "Skunkwork"}`).hides("Skunkworks")

	t.Log("an import knows only the scope")
	file := "number,family_name,site,department\nX-9911,Renamed,Kiel,Sales\nK-1,Inside,Kiel,Sales\n"
	w.stranger().send(http.MethodPost, "/api/v1/imports?dry_run=true&changes=correction", file, "Authorization", "Bearer "+w.token, "Content-Type", "text/csv").
		shows("number.taken").hides(w.otto.String(), "Outland")

	t.Log("a hand-over with other people in it is read in part, and not closed")
	clerk.open("/handovers/"+w.ids["handovers"][0].String()).shows("3 entries", "further entries")
	clerk.open("/handovers/" + w.ids["handovers"][0].String() + "/export?format=csv").shows("partial")
	events := w.Events()
	w.api(http.StatusForbidden, http.MethodPost, "/handovers", `{"through": "2026-06-30"}`).shows("right.handover_scope")
	w.api(http.StatusUnprocessableEntity, http.MethodPost, "/handovers", `{"through": "2026-06-30", "payroll_group": "Shadowpay", "accept_warnings": true}`)
	equal(t, "the events", events, w.Events())

	t.Log("a transfer out of the scope is asked about, and then said to be saved")
	asked := clerk.open(fmt.Sprint("/people/", w.ida, "/transfer")).submit("site", "Zwickau", "on", "2026-06-01").shows("out of your scope")
	asked.submit("accept_warnings", "true").is(http.StatusOK).shows("Your change is saved").hides("Inside")
	clerk.get("/people/" + w.ida.String()).is(http.StatusNotFound)
}
