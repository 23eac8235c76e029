package web_test

import (
	"fmt"
	"net/http"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

func TestNothingLeadsToAProtectedAddress(t *testing.T) {
	w := newWorld(t).walker(account.Editor)
	for _, query := range []string{"q=Frauenhaus", "q=pruitt+jena", "q=Postfach+88", "city=Jena", "has_address=false", "q=Weimar&on=2026-01-01"} {
		equal(t, "who fits "+query, []string(nil), w.column("/people?"+query, "number"))
	}
	equal(t, "who was in Weimar", []string(nil), w.column("/addresses?q=Weimar&on=2026-01-01&known_at=2026-06-15T13:00:00Z", "number"))
	equal(t, "the order by city", []string{"K-2", "K-1", "X-9911", "K-3"}, w.column("/addresses?sort=city", "number"))
	equal(t, "her address", []string{"null"}, w.column("/addresses?q=Pruitt", "address"))
	equal(t, "the headcount", []string{"Kiel", "Plauen", "Ulm"}, w.column("/reports/headcount", "city"))
	equal(t, "who was in her street's repair", []string(nil), w.column("/changes?batch_id="+w.ids["repairs"][1].String(), "number"))
	w.api(http.StatusOK, http.MethodGet, fmt.Sprint("/people/", w.pia, "/history"), "").hides(w.ids["repairs"][1].String(), `"street":`)

	t.Log("what lacks her address says so")
	clerk := w.clientOf(w.account)
	clerk.open("/reports/headcount").shows("The address of 1 protected person is not taken into account")
	clerk.open(fmt.Sprint("/people/", w.pia)).shows("A request is waiting", "can decide the request").hides("/approve")
	clerk.open("/addresses").shows("Pruitt, Pia", "Protected")
	clerk.open("/people/export?format=csv").shows("address_withheld", ",true")
	clerk.open("/reports/relocations/export?format=csv").shows("protected_left_out")
	clerk.open(fmt.Sprint("/people/", w.pia, "/export")).shows("This file is not complete")
	clerk.open("/repairs/rename?country=DE&city=Ulm&street=Marktplatz&new_street=Markt&on=2026-06-01&preview=true").shows("does not reach the address of 1 protected person")
	w.api(http.StatusOK, http.MethodGet, fmt.Sprint("/handovers/", w.ids["handovers"][1], "/export?format=csv"), "").shows("address_withheld")

	t.Log("she sees her own")
	w.clientOf(w.ids["accounts"][1]).open("/me").shows("Am Frauenhaus", "Postfach 88", "Your addresses are protected")
	w.clientOf(w.ids["accounts"][1]).open("/me/export?format=json").shows("Fluchtweg", "Pias note", "merged_records", w.ids["doubles"][1].String())
	equal(t, "the log of that", 0, w.Count(`SELECT count(*) FROM access_log WHERE what = 'protected'`))
}

// A figure of one day is the sum of those who came and went, which may be none.
func TestAProtectedPersonLeavesNoTraceInTheTotalsOfAnother(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Move(s.Register("Ada", "Quill", apptest.Bonn), apptest.Kiel, "2026-06-03")
	s.Send(commands.Protect{Target: apptest.After(s.Move(s.Register("Pia", "Pruitt", apptest.Ulm), apptest.Bonn, "2026-06-03"))})
	s.CatchUp()
	equal(t, "the cities", []string{"Kiel"}, (&world{site: s}).walker(account.Viewer).column("/reports/headcount", "city"))
}

func TestOnlyTheRightChangesWhatCouldGiveAProtectedAddressAway(t *testing.T) {
	world := newWorld(t)
	admin, trusted := world.walker(account.Admin), world.walker(account.Editor, "allow protected")
	pia, her, events := world.pia, "/accounts/"+world.ids["accounts"][1].String(), world.Events()

	address := func(street string) string {
		return fmt.Sprintf(`"on": "2026-06-01", "address": {"street": %q, "postal_code": "077430", "city": "Jena", "country": "DE"}, `, street)
	}
	right, wrong := admin.command(http.StatusForbidden, pia, "move", address("Am Frauenhaus 22")), admin.command(http.StatusForbidden, pia, "move", address("Guess 1"))
	equal(t, "the answer to a right guess", wrong.source, right.source)
	for name, fields := range map[string]string{
		"unprotect": "", "undo": fmt.Sprintf(`"change": %d, `, world.Person(pia).Version()), "retract-move": fmt.Sprintf(`"residence": %q, `, world.items[2]),
		"change-email": `"email": "x@example.org", `, "correct-details": `"email": "x@example.org", `, "change-contact": `"private_email": "x@example.org", `,
	} {
		admin.command(http.StatusForbidden, pia, name, fields).shows("right.protected")
	}
	for path, body := range map[string]string{
		her + "/reset-password": "{}", her + "/rename": `{"name": "x@example.org"}`, her + "/link-person": "{}",
		"/requests/" + world.ids["requests"][1].String() + "/decline": `{"reason": "No"}`,
		"/handovers": `{"through": "2026-06-30", "payroll_group": "Monthly"}`,
	} {
		admin.api(http.StatusForbidden, http.MethodPost, path, body)
	}
	pages := admin.clientOf(admin.account)
	pages.open("/accounts/invite-employees").shows("1 protected person is left out").hides("Pruitt")
	pages.get(fmt.Sprint("/people/", pia, "/move")).is(http.StatusForbidden).shows("This person is protected")
	equal(t, "the events", events, world.Events())

	t.Log("nor is she a way in for one's own account, or for a new one")
	world.Do(commands.LinkPerson{AccountTarget: commands.AccountTarget{Account: world.ids["accounts"][1]}})
	admin.api(http.StatusForbidden, http.MethodPost, "/accounts", `{"name": "sock", "role": "employee", "number": "K-2"}`)
	pages.open("/accounts/"+admin.account.String()+"/link-person").submit("number", "K-2").is(http.StatusForbidden)

	t.Log("all else goes on, and loses no address")
	admin.command(http.StatusOK, pia, "transfer", `"on": "2026-06-01", "department": "IT", `)
	relabelled := world.Repair(repair.Relabel{Fact: "department", From: "IT", To: "Tech"})
	admin.api(http.StatusOK, http.MethodPost, "/repairs/undo", fmt.Sprintf(`{"batch": %q}`, relabelled.Batch))
	equal(t, "her department", "IT", world.Person(pia).DetailsOn(world.Today()).Assignment.Department)
	admin.command(http.StatusOK, world.ida, "protect", "")
	world.CompareWithReplay()

	trusted.api(http.StatusCreated, http.MethodPost, "/handovers", `{"through": "2026-06-30", "payroll_group": "Monthly"}`)
	trusted.command(http.StatusOK, pia, "unprotect", "")
	admin.api(http.StatusOK, http.MethodGet, "/people/"+pia.String(), "").shows("Am Frauenhaus")
}

func TestATokenWithoutAddressesGetsADirectory(t *testing.T) {
	w := newWorld(t).walker(account.Editor, "deny addresses")
	equal(t, "the departments", []string{"Sales", "Sales", "Skunkworks", "Sales"}, w.column("/people", "department"))
	equal(t, "the addresses", []string{"null", "null", "null", "null"}, w.column("/people", "address"))
	equal(t, "who is found by a city", []string(nil), w.column("/people?q=Ulm", "number"))
	w.api(http.StatusForbidden, http.MethodGet, "/addresses", "").shows("right.addresses")
	w.api(http.StatusForbidden, http.MethodPost, "/people", `{"family_name": "New", "address": {"street": "Kai 1", "city": "Kiel", "country": "DE"}}`)
	w.command(http.StatusOK, w.ida, "change-email", `"email": "inside@example.org", `)
	w.clientOf(w.account).open("/people").hides(`href="/addresses"`, `href="/reports"`, "No address")
}
