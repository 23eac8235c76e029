package sheet_test

import (
	"strings"
	"testing"

	"domicile/internal/platform/sheet"
)

func TestAWrittenCSVHoldsNoFormula(t *testing.T) {
	t.Parallel()
	var file strings.Builder

	err := sheet.WriteCSV(&file, ';', [][]string{{"=1+1", "+49", "-", "@home", "'=x", "'t Hooft", "a;b", ""}})

	if want := "\ufeff'=1+1;'+49;'-;'@home;''=x;'t Hooft;\"a;b\";\r\n"; err != nil || file.String() != want {
		t.Errorf("got %q, error %v; want %q", file.String(), err, want)
	}
}
