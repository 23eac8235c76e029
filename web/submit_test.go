package web_test

import (
	"net/http"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// moveForm registers someone in Bonn, and opens the form for their move.
func moveForm(t *testing.T) (*site, commands.Receipt, *page) {
	t.Helper()
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	ada := s.Register("Ada", "Quill", apptest.Bonn)
	return s, ada, s.client().open(pathOf(ada) + "/move")
}

func TestAFormThatIsSentTwiceRecordsOnce(t *testing.T) {
	s, _, form := moveForm(t)

	first := form.submit(inKiel("on", "2026-03-01")...).is(http.StatusOK)
	second := form.submit(inKiel("on", "2026-03-01")...).is(http.StatusOK).shows("Saved.")

	equal(t, "where the repeat leads", first.path, second.path)
	s.recorded("PersonRegistered", "PersonMoved")
}

func TestBackEditAndSubmitIsNotPassedOffAsSaved(t *testing.T) {
	s, _, form := moveForm(t)
	form.submit(inKiel("on", "2026-03-01")...).is(http.StatusOK)
	edited := []string{"street", "Am Münster 3", "postal_code", "89073", "city", "Ulm", "on", "2026-04-01"}

	again := form.submit(edited...).is(http.StatusUnprocessableEntity).shows("already saved once", "Moved to Kiel").holds(edited...)
	s.recorded("PersonRegistered", "PersonMoved")

	again.submit().is(http.StatusOK).shows("Moved to Ulm on 1 Apr 2026.")
}

func TestAllErrorsComeAtOnceAndLeadToTheirFields(t *testing.T) {
	s, _, form := moveForm(t)
	typed := []string{"postal_code", "24103", "on", "31 Feb 2026", "reason", "Told by phone"}

	refused := form.submit(typed...).is(http.StatusUnprocessableEntity).holds(typed...)

	var summary []string
	for _, link := range within(refused.all("id=summary")[0], "a") {
		field := strings.TrimPrefix(attribute(link, "href"), "#")
		summary = append(summary, field+": "+textOf(link))
		equal(t, "aria-invalid of "+field, "true", attribute(refused.all("id=" + field)[0], "aria-invalid"))
		equal(t, "the note beside "+field, "Error: "+textOf(link), textOf(refused.all("id=" + field + "-note")[0]))
	}
	equal(t, "the summary", []string{"street: Enter the street.", "city: Enter the city.", "on: The calendar has no day “31 Feb 2026”."}, summary)
	s.recorded("PersonRegistered")
}

func TestAWarningIsSavedOnlyOnceConfirmed(t *testing.T) {
	s, _, form := moveForm(t)

	doubted := form.submit(inKiel("postal_code", "24-1", "on", "2026-03-01")...).is(http.StatusUnprocessableEntity).shows("Not saved yet: please check")
	doubted.submit().is(http.StatusUnprocessableEntity)
	s.recorded("PersonRegistered")

	doubted.submit("accept_warnings", "true").is(http.StatusOK).shows("24-1 Kiel")
}

func TestARefusalOffersTheRightCommand(t *testing.T) {
	_, _, form := moveForm(t)

	refused := form.submit("street", "Lindenweg 1", "postal_code", "53111", "city", "Bonn", "on", "2026-03-01").
		is(http.StatusUnprocessableEntity).shows("already lives at this address")

	refused.open(linkTo(refused, "correct-move-date")).submit("on", "2026-03-01").shows("The first day in Bonn was added.")
}

func TestSavingAfterAConflictDoesNotRevertTheOtherChange(t *testing.T) {
	s, ada, form := moveForm(t)
	mine := form.open(pathOf(ada) + "/correct-address")
	form.open(mine.path).submit("postal_code", "53113").is(http.StatusOK)

	conflict := mine.submit("street", "Lindenweg 11").is(http.StatusConflict).shows("Before: 53111 After: 53113")

	conflict.submit().is(http.StatusOK).shows("Lindenweg 11, 53113 Bonn")
	s.recorded("PersonRegistered", "AddressCorrected", "AddressCorrected")
}

func TestSavedIsSaidOnlyOfAChangeInTheHistory(t *testing.T) {
	_, ada, form := moveForm(t)

	equal(t, "notices", 0, len(form.open(pathOf(ada)+"?saved=999").all("id=saved")))
}
