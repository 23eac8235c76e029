package web_test

import (
	"net/http"
	"testing"
)

func TestSwitchingTheLanguageKeepsTheColumnsChosen(t *testing.T) {
	columns := serve(t).client().upload("staff.csv", may)

	german := columns.step("columns?lang=de", "lang=de&field=department&field=name&field=&field=&field=&field=&field=").is(http.StatusOK).isWhole("de")

	equal(t, "the first column", "department", attribute(within(german.all("id=column-0")[0], "selected=")[0], "value"))
}
