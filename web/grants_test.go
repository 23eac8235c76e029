package web_test

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

// ticking submits a form with just these departments ticked.
func (p *page) ticking(departments []string, typed ...string) *page {
	p.t.Helper()
	fields := p.fields(typed...)
	fields["scope.department"] = departments
	return p.send(http.MethodPost, attribute(p.form(), "action"), fields.Encode())
}

func TestAnAdminGivesAScopeAndRightsOnThePages(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	for _, department := range []string{"Sales, North", "Legal", "IT"} {
		s.Send(commands.RegisterPerson{FamilyName: "Quill", Department: department})
	}
	admin := s.clientOf(s.user(account.Admin))
	admin.open("/account").hides("Scope", "Rights")
	invite := admin.open("/accounts/new")
	equal(t, "the open folds of a new invitation", 0, len(invite.all("open=")))
	invite.ticking([]string{"Legal"}, "name", "kim", "role", "admin").is(http.StatusUnprocessableEntity).shows("An admin sees everyone")
	asked := invite.ticking([]string{"Legal", "Sales, North"}, "name", "kim", "role", "viewer", "other_site", "Bonn", "no_export", "true").
		is(http.StatusUnprocessableEntity).shows("Nobody has “Bonn” so far")
	asked.ticking([]string{"Legal", "Sales, North"}, "accept_warnings", "true").is(http.StatusOK).shows("/welcome/")

	kim, err := s.Commands.AccountNamed(t.Context(), "kim")
	apptest.Must(t, err)
	s.clientOf(kim).open("/account").shows("Department: Legal or Sales, North", "Site: Bonn", "Cannot export").hides("Reads all people")

	// Each of two admins changes only what they touched.
	change := "/accounts/" + kim.String() + "/change-access"
	first, second := admin.open(change), admin.open(change)
	first.ticking([]string{"Legal"}, "no_export", "").shows("Saved.", "Taken out of the scope: Department: Sales, North. May export again.")
	second.ticking([]string{"IT", "Legal", "Sales, North"}, "protected", "true").
		shows("Added to the scope: Department: IT. Was given the right to see protected addresses.")
	admin.open("/accounts").shows("Viewer Sees protected addresses Department: IT or Legal · Site: Bonn").hides("Cannot export")
	admin.open("/repairs/relabel?preview=true&fact=department&value=Sales,+North&new_value=IT").shows("widens the scope of the account kim")

	admin.open("/tokens/new").ticking([]string{"IT"}, "name", "book", "expires", "31 Dec 2999", "no_addresses", "true").shows("dom_")
	admin.open("/tokens").shows("book Viewer Department: IT · Sees no addresses", "Works through 31 Dec 2999")
	admin.open("/tokens/new").ticking([]string{"Legal"}, "name", "book").is(http.StatusUnprocessableEntity).shows("Choose another name")
}

func TestEveryFileNeedsTheRightToExportAndNoPageOffersOne(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ada := s.Send(commands.RegisterPerson{Number: "1", FamilyName: "Quill", HiredOn: "2020-01-01", Address: apptest.Bonn}).Person
	s.Send(commands.RegisterPerson{Number: "2", FamilyName: "Moss"})
	s.client().open("/handovers/preview?through=2026-06-30").submit().is(http.StatusOK)
	handover := uuid.MustParse(s.Strings(`SELECT handover_id::text FROM handover_rows`)[0])
	s.CatchUp()
	user := s.Do(commands.Invite{UserName: "ida", Role: "admin", Number: "2", Grant: commands.Grant{Deny: &[]string{"export"}}}).ID
	c, events := s.clientOf(user), s.Events()

	for _, r := range s.routes() {
		if r.method != http.MethodGet || r.role == "" {
			continue
		}
		path := r.at(ada)
		if strings.HasPrefix(path, "/handovers/") {
			path = r.at(handover)
		}
		p := c.get(path)
		offers := slices.ContainsFunc(p.links(), func(link string) bool {
			return !strings.HasPrefix(link, "/me/") && (strings.Contains(link, "/export?") || strings.Contains(link, "invite-employees"))
		})
		switch isFile := p.header.Get("Content-Disposition") != ""; {
		case isFile != (path == "/me/export"):
			t.Errorf("%s gives a file: %t", path, isFile)
		case isFile:
		case strings.HasSuffix(path, "/export"), strings.HasSuffix(path, "/invite-employees"):
			p.is(http.StatusForbidden).shows("Your account may not export")
		case offers:
			t.Errorf("%s offers a file", path)
		}
	}
	c.send(http.MethodPost, "/accounts/invite-employees", "").is(http.StatusForbidden)
	equal(t, "the number of events", events, s.Events())

	// A new export that forgets to ask still has to be noted.
	_, err := s.Commands.Do(t.Context(), commands.NoteExport{Options: commands.Options{Actor: user}, List: "people", Format: "csv"})
	if !errors.Is(err, auth.ErrNoExport) {
		t.Errorf("noting an export ends with %v", err)
	}
}

func TestAdminsSeeWhoLookedByPersonAndByAccount(t *testing.T) {
	s := serve(t)
	ada, ben := s.Register("Ada", "Quill", apptest.Bonn), s.Register("Ben", "Ostrow", apptest.Ulm)
	own, editor, admin := s.clientOf(s.employee(ada)), s.client(), s.clientOf(s.user(account.Admin))
	entries := func() int { return s.Count(`SELECT count(*) FROM access_log`) }

	own.open("/me")
	own.open("/me/export")
	editor.open("/people")
	equal(t, "the entries for lists and one's own record", 0, entries())
	editor.open(pathOf(ada)).hides("/access-log")
	editor.open(pathOf(ada) + "?on=2020-01-01")
	editor.open(pathOf(ada) + "/export")
	s.clientOf(s.user(account.Viewer)).open(pathOf(ben))
	equal(t, "the entries", 4, entries())
	own.open("/me/export").shows("When the record was looked at", "Record opened").hides("Robin")

	admin.open(linkTo(admin.open(pathOf(ada)), "access-log")).shows("Robin editor Quill, Ada", "Robin admin Quill, Ada").hides("Ostrow", "Robin viewer")
	viewer := admin.open("/accounts/" + s.user(account.Viewer).String())
	admin.open(linkTo(viewer, "access-log")).shows("Robin viewer Ostrow, Ben", "kept for 12 months").hides("Quill")
	admin.open("/access-log/export?format=csv&person=" + ben.Person.String()).shows("Robin viewer,opened").hides("Quill")
	admin.get("/access-log?person=nobody").is(http.StatusBadRequest)
	admin.open("/access-log/period").submit("months", "0").is(http.StatusUnprocessableEntity).submit("months", "3").shows("Saved.", "kept for 3 months")

	s.makeReadOnly()
	editor.open(pathOf(ada)).shows("Lindenweg")
	equal(t, "the log lines on lost entries", 1, strings.Count(s.log.String(), "an entry of the access log was lost"))
}
