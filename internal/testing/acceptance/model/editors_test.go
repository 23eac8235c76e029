package model_test

import (
	"cmp"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"domicile/commands"
	"domicile/internal/testing/apptest"
	"domicile/web"
)

// The forms of dated changes, and the values that their fields can take. Each person starts with the first.
var (
	datedForms = map[string][]string{
		"transfer": {"department", "payroll_group"}, "change-name": {"given_name", "family_name"}, "rename-address": {"extra", "postal_code", "city"},
	}
	fieldValues = map[string][]string{
		"department": {"Sales", "Stores", ""}, "payroll_group": {"Monthly", "Weekly", ""},
		"given_name": {"Ada", "Bo", "Cem"}, "family_name": {"Adler", "Berg", "Conrad"},
		"extra": {"", "Hinterhaus", "Haus B"}, "postal_code": {"53111", "53113", "53225"}, "city": {"Bonn", "Beuel", "Poppelsdorf"},
	}
)

// diary is the whole model: for each field, the values that somebody typed, by their day.
type diary map[string]map[day]string

func (d diary) on(field string, on day) string {
	value := fieldValues[field][0]
	for _, from := range slices.Sorted(maps.Keys(d[field])) {
		if from <= on {
			value = d[field][from]
		}
	}
	return value
}

// enter reports whether a change is allowed, and makes it only then.
func (d diary) enter(typed map[string]string, on day) bool {
	maps.DeleteFunc(typed, func(field, value string) bool { return d.on(field, on) == value })
	for field := range typed {
		if _, taken := d[field][on]; taken {
			return false
		}
	}
	for field, value := range typed {
		if d[field] == nil {
			d[field] = map[day]string{}
		}
		d[field][on] = value
	}
	return len(typed) > 0
}

// editor has at most one form open, for as long as chance has it.
type editor struct {
	pages   http.Handler
	session string
	form    string
	fields  url.Values
}

// ask keeps the fields of the form that it is answered with, as a browser would send them.
func (e *editor) ask(t *rapid.T, method string, person uuid.UUID) int {
	r := httptest.NewRequestWithContext(t.Context(), method, "http://localhost:1/people/"+person.String()+"/"+e.form, strings.NewReader(e.fields.Encode()))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.Header.Set("Accept", "application/json") // as the script does, which waits for the reports itself
	r.AddCookie(&http.Cookie{Name: "domicile_1_session", Value: e.session})
	w := httptest.NewRecorder()
	e.pages.ServeHTTP(w, r)

	root, err := html.Parse(w.Body)
	if err != nil {
		t.Fatal(err)
	}
	e.fields = url.Values{"country": {"DE"}}
	for n := range root.Descendants() {
		attributes := map[string]string{}
		for _, a := range n.Attr {
			attributes[a.Key] = a.Val
		}
		if n.Data == "input" && attributes["type"] != "checkbox" {
			e.fields.Set(attributes["name"], attributes["value"])
		}
	}
	return w.Code
}

// save types into some of the open form's fields, and saves again after a conflict.
func (e *editor) save(t *rapid.T, person uuid.UUID, model diary) {
	typed, on := map[string]string{}, rapid.SampledFrom(days).Draw(t, "day")
	for _, field := range rapid.SliceOfNDistinct(rapid.SampledFrom(datedForms[e.form]), 1, 2, rapid.ID).Draw(t, "fields") {
		others := slices.DeleteFunc(slices.Clone(fieldValues[field]), func(value string) bool { return value == e.fields.Get(field) })
		typed[field] = rapid.SampledFrom(others).Draw(t, field)
		e.fields.Set(field, typed[field])
	}
	e.fields.Set("on", string(on))

	status := e.ask(t, http.MethodPost, person)
	if status == http.StatusConflict {
		status = e.ask(t, http.MethodPost, person)
	}
	if e.fields.Get("warnings_shown") != "" { // the form asks before it adds a value to a pick-list
		e.fields.Set("accept_warnings", "true")
		status = e.ask(t, http.MethodPost, person)
	}
	if want := map[bool]int{true: http.StatusOK, false: http.StatusUnprocessableEntity}[model.enter(typed, on)]; status != want {
		t.Fatalf("%s answers %d, want %d", e.form, status, want)
	}
	e.form = ""
}

func TestTwoEditorsNeverAlterAValueThatNeitherTouched(t *testing.T) {
	t.Parallel()
	var daysPassed atomic.Int32
	a := apptest.Open(t, apptest.Clock(func() time.Time {
		return firstToday.plus(0, int(daysPassed.Load())).date().In(time.UTC).Add(12 * time.Hour)
	}))
	pages := web.New(web.Config{
		URL: &url.URL{Scheme: "http", Host: "localhost:1"}, Commands: a.Commands, Reader: a.Reader, Office: a.Office, Vault: a.Vault, Metrics: a.Metrics,
	})
	var sessions []string
	for i := range 2 {
		sessions = append(sessions, a.Session(a.Do(commands.Invite{UserName: "editor" + strconv.Itoa(i), Role: "editor"}).ID))
	}

	rapid.Check(t, func(t *rapid.T) {
		daysPassed.Store(0)
		person := a.Send(commands.RegisterPerson{
			GivenName: "Ada", FamilyName: "Adler", Department: "Sales", PayrollGroup: "Monthly", Address: apptest.Bonn,
		}).Person
		editors, model := []*editor{{pages: pages, session: sessions[0]}, {pages: pages, session: sessions[1]}}, diary{}

		for range 24 {
			if rapid.IntRange(0, 9).Draw(t, "meanwhile") == 9 { // midnight brings a planned change into effect
				daysPassed.Add(1)
			}
			e := editors[rapid.IntRange(0, 1).Draw(t, "editor")]
			if e.form != "" {
				e.save(t, person, model)
				continue
			}
			// Both often have the same kind of form open.
			e.form = rapid.SampledFrom(slices.Sorted(maps.Keys(datedForms))).Draw(t, "form")
			if rapid.Bool().Draw(t, "the same") {
				e.form = cmp.Or(editors[0].form, editors[1].form)
			}
			if status := e.ask(t, http.MethodGet, person); status != http.StatusOK {
				t.Fatalf("%s opens with %d", e.form, status)
			}
		}

		p := a.Person(person)
		for _, on := range probes {
			details, address := p.DetailsOn(on.date()), p.Timeline()[0].WordingOn(on.date()).Address
			for field, got := range map[string]string{
				"department": details.Assignment.Department, "payroll_group": details.Assignment.PayrollGroup,
				"given_name": details.Name.Given, "family_name": details.Name.Family,
				"extra": address.Extra, "postal_code": address.PostalCode, "city": address.City,
			} {
				if want := model.on(field, on); got != want {
					t.Fatalf("%s on %s is %q, want %q", field, on, got, want)
				}
			}
		}
	})
}
