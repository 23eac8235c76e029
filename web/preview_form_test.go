package web_test

import (
	"net/http"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

func (s *site) cutOffs() []string {
	s.t.Helper()
	return s.Strings(`SELECT data->>'through' FROM events WHERE type = 'HandoverClosed' ORDER BY position`)
}

// holdBack leaves the requests unanswered by which the script renews a preview, as a slow line would.
func (s *site) holdBack() {
	s.detour.Store(new(detour(func(w http.ResponseWriter, r *http.Request, pages http.Handler) {
		if r.Header.Get("Sec-Fetch-Mode") == "navigate" || !strings.HasSuffix(r.URL.Path, "/preview") {
			pages.ServeHTTP(w, r)
			return
		}
		select {
		case <-r.Context().Done():
		case <-s.t.Context().Done():
		}
	})))
}

func TestBrowserRenewsAPreviewBeforeItClosesANewCutOff(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Send(adaQuill)
	tab := s.tab()
	tab.Open("/handovers/preview?through=2026-05-31")
	tab.Fill("Cut-off day", "10.6.2026")
	tab.Type("\t")
	tab.Expect("Close the hand-over through 10 Jun 2026")
	equal(t, "the address", "/handovers/preview?through=10.6.2026", tab.Path())

	s.holdBack()
	tab.Fill("Cut-off day", "30.6.2027")
	tab.Press("Close the hand-over through 10 Jun 2026")
	tab.Expect("Nothing was closed: you had changed", "is after the end of next month")
	tab.Screenshot("renewed preview")
	equal(t, "the cut-offs", 0, len(s.cutOffs()))

	tab.Tick("This cut-off is what I mean")
	tab.Submit("Close the hand-over through 30 Jun 2027")
	equal(t, "the cut-offs", []string{"2027-06-30"}, s.cutOffs())
}

func TestOnlyTheTermsThatWerePreviewedAreClosed(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Send(commands.RegisterPerson{FamilyName: "Moss", PayrollGroup: "Weekly"})
	c := s.client()
	preview := c.open("/handovers/preview?through=2026-05-31")

	preview.submit("through", "soon").is(http.StatusBadRequest).holds("through", "soon")
	preview.submit("payroll_group", "Weekly").shows("Nothing was closed", "Weekly, through 31 May 2026")
	asked := c.open("/handovers/preview?apply=true&" + preview.fields("through", "1.6.2026").Encode())
	equal(t, "the address after Enter", "/handovers/preview?through=1.6.2026", asked.path)
	far := preview.submit("through", "1.8.2026").shows("Nothing was closed", "after the end of next month")
	far.submit().shows("Confirm the cut-off")
	far.submit("accept_warnings", "true", "through", "1.8.2027").shows("you had changed").hides("checked")
	equal(t, "the cut-offs", 0, len(s.cutOffs()))

	preview.submit("through", "31.5.2026").shows("The hand-over is closed.")
	c.open("/handovers/preview?through=2026-07-31").hides("end of next month")
	c.send(http.MethodPost, "/handovers/close", "through=2027-01-31").is(http.StatusOK) // with none of the guard's fields
	equal(t, "the cut-offs", []string{"2026-05-31", "2027-01-31"}, s.cutOffs())
}

func TestOnlyTheSelectionThatWasPreviewedIsInvited(t *testing.T) {
	s := serve(t)
	s.Import("Name;Department\nAda Quill;Legal\nBen Ostrow;Sales", importer.Answers{})
	everybody := s.clientOf(s.user(account.Admin)).open("/accounts/invite-employees").shows("2 employees will be invited")

	legal := everybody.submit("department", "Legal").shows("Nobody was invited", "1 employee will be invited")

	equal(t, "the accounts", 0, s.Count(`SELECT count(*) FROM accounts WHERE role = 'employee'`))
	legal.submit().shows("Quill").hides("Ostrow")
}

func TestBrowserSaysThatItRenewedAnImportsPreview(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Import(crowdIn("Weg", 1), importer.Answers{})
	preview := s.client().upload("june.csv", crowdIn("Ring", 1)).
		step("columns", "field=number&field=name&field=street&field=postal_code&field=city&field=country").
		step("preview", "changes=move&on=1.6.2026")
	tab := s.tab()
	tab.Open(preview.path)
	s.holdBack()

	tab.Fill("Day of the moves", "2.6.2026")
	tab.Press("Import 1 person")

	tab.Expect("Your answers have changed the preview", "2 Jun 2026")
	s.recorded("PersonRegistered")
}
