package web_test

import (
	"fmt"
	"strings"
	"testing"

	"domicile/internal/importer"
	"domicile/internal/testing/browser"
)

// importStaff registers 60 invented people, which is more than a page: 31 in Germany, 15 in the USA and 14 in Brazil.
func (s *site) importStaff() {
	s.t.Helper()
	var csv strings.Builder
	csv.WriteString(`FirstName,LastName,Address,City,State,Country,PostalCode,Email
Jürgen,Müßig,Lindenweg 1,Bonn,,Germany,53111,juergen@example.org
Zoë,Abara,"12 Elm Street, Apt 3",Boston,MA,USA,02108,zoe@example.org
`)
	homes := []string{"Talweg %d,Ulm,,Germany,89073", "Bergweg %d,Bonn,,Germany,53111", "%d Oak Road,Reno,NV,USA,89501", "Rua Azul %d,São Paulo,SP,Brazil,01007-010"}
	for i := range 58 {
		fmt.Fprintf(&csv, "Kim,Tester-%c%c,%s,kim%d@example.org\n", 'A'+i/26, 'a'+i%26, fmt.Sprintf(homes[i%len(homes)], i+1), i)
	}

	result := s.Import(csv.String(), importer.Answers{})
	equal(s.t, "the people imported", 60, result.Registered)
	equal(s.t, "the import's problems", 0, len(result.Problems))
}

func typeMoveToKiel(tab *browser.Tab) {
	tab.Fill("Street and house number", "Hafenstraße 2")
	tab.Fill("Postcode", "24103")
	tab.Fill("City", "Kiel")
	tab.Fill("First day at the new address", "1 Mar 2025")
}

// showsNow does not wait, so a page that would catch up later fails.
func showsNow(t *testing.T, tab *browser.Tab, selector string, texts ...string) {
	t.Helper()
	shown := strings.Join(tab.Texts(selector), "\n")
	for _, text := range texts {
		if !strings.Contains(shown, text) {
			t.Errorf("%s does not show %q:\n%s", tab.Path(), text, shown)
		}
	}
}

func TestBrowserMainJourney(t *testing.T) {
	for name, script := range map[string]bool{"with JavaScript": true, "without JavaScript": false} {
		t.Run(name, func(t *testing.T) {
			s := serve(t)
			s.importStaff()
			s.CatchUp()
			s.StartWorker()
			tab := s.tab()
			if !script {
				tab.DisableJavaScript()
			}

			tab.Open("/")
			tab.Follow("Employees")
			tab.Expect("60 people", "This list contains changes up to")
			rows := len(tab.Texts("tbody tr"))
			tab.Follow("Next")
			equal(t, "the rows of both pages", 60, rows+len(tab.Texts("tbody tr")))

			tab.Open("/reports/headcount")
			tab.Expect("60 people", "3 countries", "This report contains changes up to")
			tab.ExpectExactly("#countries tbody tr", "Germany 31", "United States 15", "Brazil 14")

			tab.Follow("Employees")
			tab.Follow("Müßig, Jürgen")
			tab.Follow("Record a move")
			typeMoveToKiel(tab)
			tab.Submit("Record the move")
			tab.Expect("Saved.", "Moved to Kiel on 1 Mar 2025.")

			tab.Follow("Employees")
			tab.Follow("Abara, Zoë")
			tab.Follow("Correct this address")
			tab.Fill("Street and house number", "21 Elm Street, Apt 3")
			tab.Submit("Save the correction")
			showsNow(t, tab, "main", "Saved. Lists and reports show the change.", "The address in Boston was corrected. Nobody moved.")
			tab.Screenshot("person")

			tab.Open("/reports/moves")
			equal(t, "the report's figures", []string{"1 move", "1 correction"}, tab.Texts(".figures strong"))
			for _, list := range []string{"Employees", "Addresses"} {
				tab.Follow(list)
				showsNow(t, tab, "tbody", "Hafenstraße 2, 24103 Kiel", "21 Elm Street, Apt 3, Boston, MA 02108")
			}
			tab.Screenshot("addresses")
		})
	}
}
