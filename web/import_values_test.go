package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

const (
	staffHeader = "Number;First name;Last name;Department;Street;Postcode;City;Country\n"
	staffFields = "field=number&field=given_name&field=family_name&field=department&field=street&field=postal_code&field=city&field=country"
)

func TestThePreviewProposesAndAsksForEachValue(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Import(staffHeader+"1;Adah;Quill;Stores;Lindenweg 1;53111;Bonn;DE\n2;Ben;Ostrow;Stores;;;;", importer.Answers{})
	s.Send(commands.Transfer{Target: commands.Target{Person: s.personNumbered("2"), Version: 1}, Department: new("Sales"), On: "2026-03-01"})
	preview := s.client().upload("june.csv", staffHeader+"1;Ada;Quill;Stores;Hafenweg 4;24103;Kiel;DE\n2;Ben;Ostrow;Stores;;;;").step("columns", staffFields).
		shows("Proposed: a real change", "Proposed: a correction", "1 row has a value that the person had before")
	equal(t, "the questions", 2, strings.Count(preview.source, "Needs an answer"))

	preview = preview.submit("changes", "move", "on", "1.6.2026").shows("looks like a mended typing mistake: First name", "Department (not imported)")
	preview = preview.submit("change-2-given_name", "correction", "take_former", "true").holds("change-2-given_name", "correction").
		shows("Recorded as a correction").hides("looks like a mended", "Needs an answer", "not imported")
	preview.imports().shows("1 moved · 1 updated")
	equal(t, "the changes", []string{"PersonMoved", "DetailsCorrected", "PersonTransferred"}, s.personEvents()[3:])
}

func TestACleanFirstImportSaysThatAllIsWell(t *testing.T) {
	c := serve(t).client()
	c.upload("a.csv", crowdIn("Weg", 3)).step("columns", crowdFields).shows("All is well", "New 3", "Weg 2").hides("To check")
	c.upload("b.csv", crowdIn("Weg", 3)+"4;Ben Ostrow;Weg 9;1067;Dresden;DE").step("columns", crowdFields).shows("To check 1", "New 4").hides("All is well")
}

const crowdFields = "field=number&field=name&field=street&field=postal_code&field=city&field=country"

func TestAFurtherPageOfAPreviewNeedsNeitherTheFileNorTheOtherRows(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Import(crowdIn("Weg", 60), importer.Answers{})
	c := s.client()
	first := c.upload("june.csv", crowdIn("Ring", 60)).step("columns", crowdFields).submit("changes", "move", "on", "1.6.2026")
	s.Exec(`CREATE TABLE whole AS SELECT file FROM uploads; UPDATE uploads SET file = ''`)
	s.Send(commands.RetractRegistration{Target: commands.Target{Person: s.personNumbered("1"), Version: 1}})
	first.step("preview?after=1", first.fields().Encode()).is(http.StatusOK).shows("Ring 60", "60 moved").hides("Ring 50")

	// The page of someone who has changed is not shown as it was.
	s.Exec(`UPDATE uploads SET file = (SELECT file FROM whole); DROP TABLE whole`)
	c.open(first.path+"?before=0").shows("1 new", "59 moved")
}

func TestWhatAnImportLeftStaysOnItsPageAndTheRefusedRowsComeInAgain(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Import("Number;Name\n9;Zoe Abel", importer.Answers{})
	c := s.client()
	preview := c.preview(may + "00502;Dan Roth;Weg 1;01067;Dresden;Atlantis;1\n5;Eva Stein;Weg 2;1067;Dresden;DE;1\n").shows("Download the refused rows")
	before := c.open(strings.Replace(preview.path, "preview", "refused?format=xlsx", 1)).source

	done := preview.imports("skip_invalid", "true").shows("Refused 1", "With warnings 1", "Not in the file 1", "Roth, Dan", "Atlantis")
	c.open(done.path + "?show=warnings").shows("Is it 01067?")
	c.open(done.path + "?show=missing&page=7").shows("Abel, Zoe")
	c.get(preview.path).is(http.StatusGone)
	equal(t, "readable reports", 0, s.Count(`SELECT count(*) FROM uploads WHERE position('Nr. im Haus' IN file) > 0`))
	other := s.clientOf(s.user(account.Admin))
	other.open(done.path).hides("Roth")
	other.get(done.path + "?format=xlsx").is(http.StatusGone)

	var mended string
	for _, download := range []string{before, c.open(done.path + "?format=xlsx").source} {
		book, err := excelize.OpenReader(strings.NewReader(download))
		apptest.Must(t, err)
		kind, err := book.GetCellType("refused-rows", "C2")
		apptest.Must(t, err)
		equal(t, "the number's cell", excelize.CellTypeInlineString, kind)
		apptest.Must(t, book.SetCellStr("refused-rows", "H2", "DE"))
		saved, err := book.WriteToBuffer()
		apptest.Must(t, err)
		mended = saved.String()
	}
	s.Import(mended, importer.Answers{})
	equal(t, "the mended row", []string{"00502 01067"}, s.Strings(`
		SELECT number || ' ' || postal_code FROM employees JOIN residences USING (person_id) WHERE family_name = 'Roth'`))

	s.Exec(`UPDATE uploads SET expires_at = now()`)
	c.open(done.path).shows("1 refused").hides("Atlantis")
}
