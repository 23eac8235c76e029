package importer

import (
	"errors"
	"strings"
	"testing"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/platform/dates"
)

// FuzzRows covers headings, names, addresses and dates. Package sheet has a target for the bytes below them.
func FuzzRows(f *testing.F) {
	f.Add("Name;Straße;Nr.;PLZ;Ort;Land;Eintritt\n\"van der Meer, Femke\";\"Weg\nHinterhaus\";4;=\"01067\";Dresden;D;14.06.61\nSumme: 1\n", "Name=name")
	f.Add("First,Last,Hired,Left,Change\nAda,NULL,03/04/2026,25/04/2026,move\n,#N/A,46082,,x,y\n", "C=since")
	f.Fuzz(func(t *testing.T, text, mapping string) {
		var layout Layout
		if a := (Assignment{}); a.UnmarshalText([]byte(mapping)) == nil {
			layout.Map = []Assignment{a}
		}
		file, err := Read(strings.NewReader(text), layout)
		if _, refused := errors.AsType[domain.Refusal](err); refused {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		calendar := newCalendar(file, dates.Unsettled, dates.Unsettled, civil.Date{Year: 2026, Month: 6, Day: 15})
		for _, source := range file.Rows {
			r := file.row(source, calendar, Answers{})
			if r.Number != source.Number {
				t.Fatalf("row %d became row %d", source.Number, r.Number)
			}
			for _, day := range []civil.Date{r.Values.HiredOn, r.Values.LeftOn, r.Values.Since} {
				if !day.IsZero() && !day.IsValid() {
					t.Errorf("row %d has the day %v", r.Number, day)
				}
			}
			if strings.Contains(r.Values.Address.Extra, "\n") || r.unread && r.Values != (Values{}) {
				t.Errorf("row %d is read as %+v", r.Number, r.Values)
			}
		}
	})
}
