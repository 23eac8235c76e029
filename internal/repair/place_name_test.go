package repair

import "testing"

func TestAStreetIsFoundAsPeopleTypeItAndOnlyWhole(t *testing.T) {
	for _, c := range []struct{ typed, line, want string }{
		{"Lindenweg", "Lindenweg 1", "NEW 1"},
		{"lindenweg", "LINDENWEG 12a", "NEW 12a"},
		{"Lindenweg", "Lindenweg", "NEW"},
		{"Lindenweg", "Lindenweg 3-5, Hinterhaus", "NEW 3-5, Hinterhaus"},
		{"Lindenweg", "Lindenweg Nr. 4", "NEW Nr. 4"},
		{"Hauptstraße", "Hauptstr. 5", "NEW 5"},
		{"Hauptstraße", "Hauptstr.5", "NEW 5"},
		{"Hauptstr.", "Haupt-Strasse 5/2/14", "NEW 5/2/14"},
		{"Müllerstraße", "Muellerstr 7", "NEW 7"},
		{"Straße des 17. Juni", "Str. des 17. Juni 135", "NEW 135"},
		{"Straße 17", "Straße 17 4", "NEW 4"},
		{"High Street", "Flat 2, 10 High St.", "Flat 2, 10 NEW"},
		{"Main St", "221B Main Street Apt 4", "221B NEW Apt 4"},
		{"Route 66", "1200 Route 66", "1200 NEW"},
		{"rue de l’Église", "12 bis, Rue de l'Eglise", "12 bis, NEW"},
		{"Via Roma", "Via Roma, 8", "NEW, 8"},

		{"Lindenweg", "Am Lindenweg 1", ""},
		{"Lindenweg", "Lindenweg Nord 1", ""},
		{"Linden", "Lindenweg 1", ""},
		{"Lindenweg 1", "Lindenweg 1", ""},
		{"Lindenweg 1", "Lindenweg 12", ""},
		{"Lindenweg 1a", "Lindenweg 1a", ""},
		{"Lindenweg 1", "Lindenweg 1, Hinterhaus", ""},
		{"Straße des", "Straße des 17. Juni 135", ""},
		{"Mai", "3 Avenue du 8 Mai", ""},
		{"High Street", "10 Upper High Street", ""},
		{"Route", "1200 Route 66", ""},
	} {
		got := ""
		if before, after, found := nameOf(c.typed).cut(c.line); found {
			got = before + "NEW" + after
		}
		if got != c.want {
			t.Errorf("%q in %q gives %q, want %q", c.typed, c.line, got, c.want)
		}
	}
}

func TestAHouseNumberIsNoticedAtEitherEnd(t *testing.T) {
	for street, want := range map[string]bool{
		"Ahornallee 5": true, "Ahornallee 12 a": true, "Hauptstr.3-5": true, "221B Baker Street": true, "12, rue Haute": true,
		"Ahornallee": false, "Straße des 17. Juni": false, "5th Avenue": false, "17. Juni": false, "": false,
	} {
		if got := seemsNumbered(street); got != want {
			t.Errorf("%q seems numbered: %v, want %v", street, got, want)
		}
	}
}
