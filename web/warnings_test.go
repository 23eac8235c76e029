package web_test

import (
	"net/http"
	"testing"

	"domicile/internal/testing/apptest"
)

func TestATickAcceptsOnlyTheWarningsShown(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	ada, ben := s.Send(adaQuill), s.Register("Ben", "Ostrow", apptest.Ulm)
	office, employee := s.client(), s.clientOf(s.employee(ben))

	tickAndChange := func(form *page, typed ...string) {
		t.Helper()
		events := s.Events()
		warned := form.submit(append(typed, "postal_code", "123")...).is(http.StatusUnprocessableEntity)
		warned.submit("accept_warnings", "true", "country", "AT").is(http.StatusUnprocessableEntity)
		warned.submit("accept_warnings", "true", "postal_code", "").is(http.StatusUnprocessableEntity)
		again := warned.submit("accept_warnings", "true", "postal_code", "XYZ").is(http.StatusUnprocessableEntity).shows("XYZ")
		equal(t, "the tick beside a new warning", "", again.fields().Get("accept_warnings"))
		equal(t, "the number of events", events, s.Events())

		faulty := again.submit("accept_warnings", "true", "city", "").is(http.StatusUnprocessableEntity).holds("accept_warnings", "true")
		faulty.submit("city", "Kiel").is(http.StatusOK).shows("Saved.")
	}
	tickAndChange(office.open("/people/new"), inKiel("family_name", "Marsh", "country", "DE")...)
	tickAndChange(office.open(pathOf(ada)+"/move"), inKiel("on", "1 Mar 2026")...)
	tickAndChange(employee.open("/me/request-move"), inKiel("on", "1 Jul 2026")...)
	tickAndChange(office.open(linkTo(office.open("/requests"), "approve")))
}

func TestATickCoversNoWarningOnAnotherFieldButSurvivesOneThatIsMended(t *testing.T) {
	s := serve(t)
	s.StartWorker()
	warned := s.client().open("/people/new").submit(inKiel("family_name", "Marsh", "country", "DE", "postal_code", "123")...)

	both := warned.submit("accept_warnings", "true", "email", "marsh").is(http.StatusUnprocessableEntity)

	both.submit("accept_warnings", "true", "postal_code", "24103").is(http.StatusOK).shows("Saved.")
}

func TestAPostThatNamesNoWarningsAcceptsThemAll(t *testing.T) {
	_, _, form := moveForm(t)
	fields := form.fields(inKiel("postal_code", "XYZ", "on", "1 Mar 2026")...)
	fields.Del("opened_by")

	form.send(http.MethodPost, form.path, fields.Encode()+"&accept_warnings=true").is(http.StatusOK).shows("XYZ Kiel")
}

func TestATickOutlastsAnOutage(t *testing.T) {
	s, _, form := moveForm(t)
	warned := form.submit(inKiel("postal_code", "123", "on", "1 Mar 2026")...)
	restore := s.cutDatabase()
	kept := warned.submit("accept_warnings", "true").is(http.StatusServiceUnavailable)
	restore()

	kept.submit("postal_code", "XYZ").is(http.StatusUnprocessableEntity)
	kept.submit().is(http.StatusOK).shows("123 Kiel")
}

func TestTheTickForRefusedRowsIsClearedByOtherAnswers(t *testing.T) {
	const file = "Name;Hired on\nAda Quill;2020-01-01\nBen Ostrow;never\nCleo Marsh;03/04/2020\n"
	preview := serve(t).client().upload("staff.csv", file).step("columns", "field=name&field=hired_on")

	preview.submit("skip_invalid", "true").holds("skip_invalid", "true")
	renewed := preview.submit("skip_invalid", "true", "date_order", "dmy").shows("1 refused")

	equal(t, "the tick", "", renewed.fields().Get("skip_invalid"))
}
