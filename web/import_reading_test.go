package web_test

import (
	"net/http"
	"testing"

	"domicile/internal/testing/apptest"
)

// The people are invented.
const officeList = `Name;Anschrift;Status;Badge
Prof. Dr. Bo Lind;Hauptstr. 5, 24103 Kiel;Aktiv;P0417
Ada Quill;Lindenweg 1, 53111 Bonn;Ausgeschieden;P0418
`

func TestThePreviewSaysHowAFileIsReadAndAsksWhatIsOpen(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	preview := s.client().upload("staff.csv", officeList).step("columns", "field=name&field=street&field=status&field=").is(http.StatusOK).
		shows("names no country", "“Badge” looks like personnel numbers", "Left out, and never stored: Badge", "Postcode 24103", "Title Prof. Dr.").
		hides("Refused", "refused")

	preview = preview.step("preview", preview.fields("country", "DE").Encode()).shows("Inactive people without a last day", "Status: The status is “Ausgeschieden”")
	preview.imports().shows("Some rows have errors")
	preview = preview.step("preview", preview.fields("left_on", "31.5.2026").Encode())
	preview.imports().shows("2 new")

	s.recorded("PersonRegistered", "PersonRegistered", "EmploymentEnded")
}
