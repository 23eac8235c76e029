package web_test

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/importer"
	"domicile/internal/platform/sheet"
	"domicile/internal/platform/sheet/sheettest"
	"domicile/internal/testing/apptest"
)

// The people are invented.
const (
	may = `Nr. im Haus;Name;Street;Postcode;City;Country;Salary
1;Ada Quill;Lindenweg 1;53111;Bonn;DE;4711
2;Ben Ostrow;Am Münstr 3;89073;Ulm;DE;4712
3;Cleo Marsh;Murgasse 4;8010;Graz;AT;4713
`
	june = `Nr. im Haus;Name;Street;Postcode;City;Country;Salary
1;Ada Quill;Hafenstraße 2;24103;Kiel;DE;4711
2;Ben Ostrow;Am Münster 3;89073;Ulm;DE;4712
3;Cleo Marsh;Murgasse 4;8010;Graz;AT;4713
`
)

func numbered(file string) string { return strings.Replace(file, "Nr. im Haus", "Number", 1) }

func (c *client) upload(name, content string) *page {
	c.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("file", name)
	apptest.Must(c.t, err)
	_, err = part.Write([]byte(content))
	apptest.Must(c.t, err)
	apptest.Must(c.t, form.Close())
	return c.send(http.MethodPost, "/imports/new", body.String(), "Content-Type", form.FormDataContentType())
}

// step posts to another step of the same upload.
func (p *page) step(name, fields string) *page {
	p.t.Helper()
	return p.send(http.MethodPost, p.path[:strings.LastIndex(p.path, "/")+1]+name, fields)
}

func (c *client) preview(file string) *page {
	c.t.Helper()
	return c.upload("staff.csv", file).is(http.StatusOK).
		step("columns", "field=number&field=name&field=street&field=postal_code&field=city&field=country&field=").is(http.StatusOK)
}

// imports presses the button, and follows an import that begins to its end.
func (p *page) imports(typed ...string) *page {
	p.t.Helper()
	next := p.step("preview", p.fields(typed...).Encode()+"&import=true")
	apptest.Eventually(p.t, "the import has ended", func() bool {
		if len(next.all("progress")) == 0 {
			return true
		}
		next = p.open(next.path)
		return false
	})
	return next
}

func TestAnUploadIsUnreadableInTheDatabaseAndGoneAfterwards(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	preview := s.client().preview(may).shows("3 new", "Left out, and never stored: Salary")
	equal(t, "readable uploads", 0, s.Count(`SELECT count(*) FROM uploads WHERE position('Quill' IN file) + position('staff' IN answers) > 0`))
	s.clientOf(s.user(account.Admin)).get(preview.path).is(http.StatusGone).hides("Quill")

	done := preview.imports().shows("The import is finished", "3 new", "Quill, Ada")

	equal(t, "uploads", 0, s.Count(`SELECT count(*) FROM uploads`))
	equal(t, "salaries", 0, s.Count(`SELECT count(*) FROM events WHERE data::text ~ '"471[123]"|Salary'`))
	preview.get(preview.path).is(http.StatusGone)
	preview.step("preview", "import=true").is(http.StatusGone)
	s.clientOf(s.user(account.Viewer)).open("/imports").shows("staff.csv", "Robin editor", "3 new").open(done.path).shows("Ostrow, Ben")
	if log := s.log.String(); strings.Contains(log, "Quill") || strings.Contains(log, strings.Split(preview.path, "/")[3]) {
		t.Errorf("the log gives something away: %s", log)
	}
}

func TestAnAbandonedUploadIsDeleted(t *testing.T) {
	s := serve(t)
	c := s.client()
	first := c.upload("a.csv", may)
	c.upload("b.csv", may).step("discard", "").shows("No imports yet")
	equal(t, "uploads", 1, s.Count(`SELECT count(*) FROM uploads`))

	s.Exec(`UPDATE uploads SET expires_at = now()`)
	c.get(first.path).is(http.StatusGone)
	apptest.Must(t, s.Uploads.Sweep(t.Context()))

	equal(t, "uploads", 0, s.Count(`SELECT count(*) FROM uploads`))
}

func TestOnlyThePreviewOnScreenIsImported(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Import(numbered(may), importer.Answers{})
	preview := s.client().preview(june).shows("Say whether this is a move or a correction", "1 unchanged · 2 refused")
	preview.submit("changes", "move", "on", "31.02.2026").is(http.StatusUnprocessableEntity).holds("changes", "move", "on", "31.02.2026")

	preview = preview.imports("changes", "move", "on", "1.6.2026", "change-3", "correction").shows("Your answers have changed the preview", "1 moved · 1 corrected")
	equal(t, "the events before the second look", 3, len(s.personEvents()))
	ada := s.Person(s.personNumbered("1"))
	s.Send(commands.ChangeEmail{Target: commands.Target{Person: ada.ID(), Version: 1}, Email: "ada@example.org"})

	preview.imports().shows("Changed since the preview, and left alone Row 2 Ada Quill", "1 corrected · 1 unchanged · 1 refused")
	equal(t, "the changes", []string{"EmailChanged", "AddressCorrected"}, s.personEvents()[3:])
}

func TestThePreviewMarksWhatItWillNotImport(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Import(numbered(may), importer.Answers{})
	s.Send(commands.MovePerson{Target: commands.Target{Person: s.personNumbered("1"), Version: 1}, Address: apptest.Kiel, On: "2026-06-01"})

	preview := s.client().upload("staff.csv", "Number;Street;Postcode;City;Country;Department;Leaving date\n1;Lindenweg 1;53111;Bonn;DE;Stores;2026-09-30\n").
		step("columns", "field=number&field=street&field=postal_code&field=city&field=country&field=department&field=left_on").
		shows("Address (not imported)", "Department (not imported)", "30 Sep 2026").hides("employment (not imported)")
	preview = preview.submit("changes", "move").shows("Department (not imported)")
	preview = preview.submit("on", "10.6.2026").shows("Address (not imported)", "Stores").hides("Department (not imported)")
	preview.submit("change-2", "move").shows("1 moved").hides("(not imported)")
}

func TestRefusedRowsStopAnImportAndCanBeMendedInTheirDownload(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	c := s.client()
	preview := c.preview(may + "4;=1+1 Dan;Weg 1;53111;Bonn;Atlantis;1\n5;Eva Stein;Weg 2; hinten;53111;Bonn;DE;1\n")

	preview = preview.imports().is(http.StatusUnprocessableEntity).shows("Some rows have errors")
	s.recorded()
	refused := c.open(strings.Replace(preview.path, "preview", "refused", 1)).source
	preview.imports("skip_invalid", "true").shows("3 new · 2 refused")

	lines := strings.Split(refused, "\r\n")
	equal(t, "the header", "\ufeffRow,Reasons,Nr. im Haus,Name,Street,Postcode,City,Country,Salary", lines[0])
	if !strings.Contains(lines[1], "Country: ") || !strings.Contains(lines[1], ",'=1+1 Dan,") || !strings.Contains(lines[2], "more cells") {
		t.Errorf("the refused rows are %q", lines[1:])
	}
	mended := strings.NewReplacer("Atlantis,", "DE,", "Weg 2,hinten", "Weg 2").Replace(numbered(refused))
	equal(t, "the people from the mended rows", 2, s.Import(mended, importer.Answers{}).Registered)
}

func TestOneClickReadsAnotherEncodingOrSheet(t *testing.T) {
	s := serve(t)
	c := s.client()
	workbook := sheettest.Workbook(t, func(f *excelize.File) {
		for name, person := range map[string]string{"Sheet1": "Ada Quill", "Leavers": "Ben Ostrow"} {
			_, err := f.NewSheet(name)
			apptest.Must(t, err)
			apptest.Must(t, f.SetSheetCol(name, "A1", &[]string{"Name", person}))
		}
	})

	c.upload("a.csv", "Name\nJ\xf6rg Wei\xdfdorn\n").shows("encoding", "Windows-1252").step("reading", "encoding=windows-1252").shows("Jörg Weißdorn")
	c.upload("b.xlsx", string(workbook)).shows("More than one sheet").step("reading", "sheet=Leavers").shows("Ben Ostrow").hides("Quill")
}

func TestAFileThatIsNoTableIsRefusedAndNotKept(t *testing.T) {
	s := serve(t)
	c := s.client()

	c.upload("a.pdf", "%PDF-1.7").is(http.StatusUnprocessableEntity).shows("The file is a PDF")
	c.upload("", "").is(http.StatusUnprocessableEntity).shows("Choose a file")
	c.upload("big.csv", strings.Repeat("a", sheet.MaxBytes+1)).is(http.StatusRequestEntityTooLarge).shows("larger than 50 MB")

	equal(t, "uploads", 0, s.Count(`SELECT count(*) FROM uploads`))
}

func TestColumnsThatCannotWorkAreShownAgainAsChosen(t *testing.T) {
	columns := serve(t).client().upload("a.csv", "Wer;Wo\nAda Quill;Bonn\n")

	columns.step("columns", "field=&field=city").is(http.StatusUnprocessableEntity).shows("no column for the name").holds("field", "city")
	columns.step("columns", "field=name&field=name").is(http.StatusUnprocessableEntity).shows("“Wer” and “Wo” mean the same")
	columns.open(strings.Replace(columns.path, "columns", "preview", 1)).shows("Confirm the columns")
}

func TestAnImportThatFellSilentSaysHowFarItGot(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	path := "/imports/" + s.Import(numbered(may), importer.Answers{}).Batch.String()
	running := `UPDATE batches SET state = state || jsonb_build_object('Status', 'running', 'Done', 1, 'LastAt', $1::text)`

	s.Exec(running, "2026-06-15T11:59:30Z")
	s.client().open(path).shows("1 of 3 people are done")
	s.Exec(running, "2026-06-15T11:58:00Z")
	s.client().open(path).shows("cut off after 1 of 3 people").open("/imports").shows("Cut off")
}
