package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

func crowdIn(street string, people int) string {
	var file strings.Builder
	file.WriteString("Number;Name;Street;Postcode;City;Country\n")
	for i := range people {
		fmt.Fprintf(&file, "%d;Ada Quill;%s %[1]d;53111;Bonn;DE\n", i+1, street)
	}
	return file.String()
}

func TestBrowserKeepsEachRowsChoiceFromPageToPageWithoutJavaScript(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Import(crowdIn("Weg", 60), importer.Answers{})
	tab := s.tab()
	tab.DisableJavaScript()
	tab.Open("/imports/new")
	tab.Upload("File", s.file("june.csv", crowdIn("Ring", 60)))
	tab.Submit("Upload")
	tab.Submit("Show the preview")
	tab.Tick("People have moved")
	tab.Fill("Day of the moves", "1.6.2026")
	tab.Submit("Update the preview")

	tab.Choose("Move or correction in row 3", "Correction")
	tab.Submit("Next")
	tab.Choose("Move or correction in row 61", "Correction")
	tab.Submit("Previous")

	equal(t, "the choice on the first page", "Correction", tab.Value("Move or correction in row 3"))
	tab.Submit("Import 60 people")
	tab.Expect("58 moved · 2 corrected")
}

func TestASingleNameIsSortedAndPrintedWithNoFiller(t *testing.T) {
	s := serve(t)
	s.Import("First name;Last name\nAda;Zorn\nWulandari;\n;Sukarno\nTom;Vogt\nZoe;Abel", importer.Answers{})

	s.client().get("/people").is(http.StatusOK).hides(", Wulandari", "Wulandari,", "Sukarno,")
	tab := s.tab()
	tab.Open("/people")
	tab.ExpectExactly("tbody th", "Abel, Zoe", "Sukarno", "Vogt, Tom", "Wulandari", "Zorn, Ada")
}
