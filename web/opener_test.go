package web_test

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"testing"

	"github.com/google/uuid"

	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

// tiesItsForms fails the test if a signed-in user's page has a form that does not begin with the tie.
func (p *page) tiesItsForms() {
	p.t.Helper()
	if len(p.all("action=/logout")) == 0 {
		return
	}
	for _, form := range p.all("method=post") {
		if inputs := within(form, "input"); len(inputs) == 0 || attribute(inputs[0], "name") != "opened_by" {
			p.t.Errorf("on %.200s, the form for %.200s does not begin with ui.Tie", p.path, attribute(form, "action"))
		}
	}
}

func TestNoRouteTakesAFormThatAnotherAccountOpened(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	admin, opener := s.clientOf(s.user(account.Admin)), s.user(account.Editor).String()
	events := s.Events()

	for _, r := range s.routes() {
		if r.method == http.MethodPost && r.role != "" {
			admin.send(r.method, r.at(uuid.New()), "opened_by="+opener).is(http.StatusForbidden).shows("nother account")
		}
	}

	equal(t, "the number of events", events, s.Events())
}

// uploadFrom sends a file as the form on a page would.
func (c *client) uploadFrom(form *page, content string) *page {
	c.t.Helper()
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	apptest.Must(c.t, parts.WriteField("opened_by", form.fields().Get("opened_by")))
	file, err := parts.CreateFormFile("file", "staff.csv")
	apptest.Must(c.t, err)
	_, err = file.Write([]byte(content))
	apptest.Must(c.t, err)
	apptest.Must(c.t, parts.Close())
	return c.send(http.MethodPost, form.path, body.String(), "Content-Type", parts.FormDataContentType())
}

func TestAnUploadBelongsToTheAccountThatOpenedItsForm(t *testing.T) {
	s := serve(t)
	form := s.client().open("/imports/new")

	s.clientOf(s.user(account.Admin)).uploadFrom(form, may).is(http.StatusForbidden).shows("Another account is signed in")
	equal(t, "uploads", 0, s.Count(`SELECT count(*) FROM uploads`))

	form.uploadFrom(form, may).is(http.StatusOK).shows("Ada Quill")
}

func TestARequestIsNotFiledForWhoeverSignedInMeanwhile(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ada, ben := s.clientOf(s.employee(s.Send(adaQuill))), s.clientOf(s.employee(s.Register("Ben", "Ostrow", apptest.Ulm)))
	form, typed := ada.open("/me/request-move"), inKiel("on", "1 Jul 2026")

	form.client = ben
	kept := form.submit(typed...).is(http.StatusForbidden).shows("opened by another account").hides("Ostrow", "Münster", "Lindenweg")
	equal(t, "the fields", form.fields(typed...), kept.fields())
	kept.submit().is(http.StatusForbidden)
	ben.open("/me").hides("Kiel")

	kept.client = ada
	kept.submit().is(http.StatusOK).shows("Ada Quill", "Your request is with the personnel office.", "Kiel")
}

func TestAFormKeptAfterItsSessionStaysItsOpeners(t *testing.T) {
	s, _, form := moveForm(t)
	form.client = s.stranger()
	kept := form.submit(inKiel("on", "1 Mar 2026")...).is(http.StatusUnauthorized)

	kept.client = s.clientOf(s.user(account.Admin))
	kept.submit().is(http.StatusForbidden)

	s.recorded("PersonRegistered")
}
