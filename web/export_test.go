package web_test

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/listing"
	"domicile/internal/testing/apptest"
)

func (p *page) exportLinks() (links []string) {
	for _, link := range p.links() {
		if strings.Contains(link, "/export?") {
			links = append(links, link)
		}
	}
	return links
}

func (p *page) isFile() *page {
	p.t.Helper()
	if got := p.is(http.StatusOK).header.Get("Content-Disposition"); !strings.HasPrefix(got, "attachment;") {
		p.t.Errorf("%s is no download: %q", p.path, got)
	}
	return p
}

func TestEveryListOffersItsFilesAndTheAdminSeesWhoTookThem(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Register("Ada", "Quill", apptest.Bonn) // a double, for its report
	ada := s.fill()
	s.fillRequests(ada, s.employee(ada))
	secret := s.Do(commands.CreateToken{Program: "Payroll", Role: "viewer"}).Tokens[0].Secret
	c := s.clientOf(s.user(account.Admin))
	pages := strings.Fields("/people /addresses /requests /changes /accounts /tokens /exports")
	for _, report := range slices.Concat(listing.Reports, listing.BehindReports) {
		pages = append(pages, report.Describe().Path)
	}

	for _, path := range pages {
		links := c.open(path).exportLinks()
		equal(t, "the links of "+path, []string{path + "/export?format=xlsx", path + "/export?format=csv"}, links)
		equal(t, "the start of a workbook", "PK", c.get(links[0]).isFile().source[:2])
		c.get(links[1]).isFile().shows(",contains_changes_up_to", ",2026-06-15T").hides(secret)
	}

	equal(t, "the notes", 2*len(pages), s.Count(`SELECT count(*) FROM events WHERE stream_kind = 'export' AND actor_id = $1`, s.user(account.Admin)))
	c.open("/exports").shows("15 Jun 2026, 14:00:00 CEST Robin admin Employees Excel 5")
	c.open("/exports?lang=de").shows("Robin admin Mitarbeitende CSV 5")
}

func TestEveryDescribedListHasItsPageAndItsFile(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.fill()
	c := s.clientOf(s.user(account.Admin))

	for _, list := range listing.All {
		if about := list.Describe(); !strings.Contains(about.Path, "{id}") {
			c.get(about.Path + "/export").isFile()
			if about.Summary != "" {
				c.open(about.Path + "?lang=de")
				c.open(about.Path + "?lang=en")
			}
		}
	}
}

func TestAnExportKeepsThePagesFiltersAndLanguage(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.fill()
	c := s.clientOf(s.user(account.Viewer))

	file := c.get(c.open("/addresses?lang=de&q=quill&on=1.1.2025").exportLinks()[1]).isFile()

	file.shows("number;given_name;", ";Ada;Quill;", ";Bonn;", ";2025-02-28;").hides("Marsh", "Kiel")
	equal(t, "the name", `attachment; filename="addresses-2026-06-15-135959.csv"`, file.header.Get("Content-Disposition"))
}

func TestNeitherHEADNorAWrongFilterNotesAnExport(t *testing.T) {
	s := serve(t)
	c := s.client()
	events := s.Events()

	c.send(http.MethodHead, "/people/export", "").is(http.StatusOK)
	c.get("/people/export?format=pdf").is(http.StatusBadRequest)
	c.get("/addresses/export?on=never").is(http.StatusBadRequest)

	equal(t, "the number of events", events, s.Events())
}

// brokenLine sends the start of an answer, then fails.
type brokenLine struct{ http.ResponseWriter }

func (b brokenLine) Write(p []byte) (int, error) {
	n, _ := b.ResponseWriter.Write(p[:10])
	return n, errors.Join(io.ErrClosedPipe, http.NewResponseController(b.ResponseWriter).Flush())
}

func TestADownloadThatBreaksOffDoesNotLookWholeAndWasNoted(t *testing.T) {
	s := serve(t)
	c := s.client()
	s.detour.Store(new(detour(func(w http.ResponseWriter, r *http.Request, pages http.Handler) { pages.ServeHTTP(brokenLine{w}, r) })))

	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.origin+"/people/export?format=csv", nil)
	apptest.Must(t, err)
	response, err := c.http.Do(request)
	apptest.Must(t, err)
	defer response.Body.Close()

	if body, err := io.ReadAll(response.Body); !errors.Is(err, io.ErrUnexpectedEOF) || string(body) != "\ufeffnumber," {
		t.Errorf("got %q, error %v", body, err)
	}
	equal(t, "the notes", 1, s.Count(`SELECT count(*) FROM exports`))
}

func TestBrowserExportFollowsWhatIsTyped(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.fill()
	tab := s.tab()
	tab.Open("/people?sort=city")
	tab.Screenshot("list")

	tab.Type("/quill")

	tab.ExpectExactly(`.export a[href^="/people/export?"][href*="q=quill"][href*="sort=city"]`, "Excel", "CSV")
}
