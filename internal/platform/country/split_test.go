package country

import "testing"

func TestAPostcodeIsWrittenAsItsPostWritesIt(t *testing.T) {
	for _, c := range []struct{ country, typed, want string }{
		{"DE", "D-24103", "24103"},
		{"DE", "de 24103", "24103"},
		{"DE", "01067", "01067"},
		{"DE", "1067", "1067"},
		{"DE", "A-1010", "A-1010"},
		{"AT", "A-1010", "1010"},
		{"CH", "CH-8001", "8001"},
		{"GB", "ls14ap", "LS1 4AP"},
		{"GB", "n17gu", "N1 7GU"},
		{"GB", "EC1Y 8SY", "EC1Y 8SY"},
		{"GB", "nowhere", "NOWHERE"},
		{"NL", "3511aa", "3511 AA"},
		{"NL", "NL-3511 AA", "3511 AA"},
		{"CA", "h3z2y7", "H3Z 2Y7"},
		{"PL", "00950", "00-950"},
		{"LV", "LV-1073", "LV-1073"},
		{"US", "95014-1234", "95014-1234"},
		{"SE", "114 55", "114 55"},
		{"HK", "", ""},
		{"GB", "", ""},
	} {
		if got := Of(c.country).TidyPostcode(c.typed); got != c.want {
			t.Errorf("%s %q is %q, want %q", c.country, c.typed, got, c.want)
		}
	}
	for _, code := range Codes("en") {
		r := Of(code)
		if got := r.TidyPostcode(r.Example()); got != r.Example() {
			t.Errorf("%s: the example %q became %q", code, r.Example(), got)
		}
	}
}

func TestAnAddressInOnePieceIsSplitByItsCountry(t *testing.T) {
	for _, c := range []struct {
		country, text string
		want          Parts
		sure          bool
	}{
		{"DE", "Hauptstr. 5, 24103 Kiel", Parts{"Hauptstr. 5", "", "24103", "Kiel", ""}, true},
		{"DE", "Hauptstr. 5\nHinterhaus\nD-60313 Frankfurt am Main", Parts{"Hauptstr. 5\nHinterhaus", "", "D-60313", "Frankfurt am Main", ""}, true},
		{"DE", "Hauptstr. 5 24103 Kiel", Parts{"Hauptstr. 5", "", "24103", "Kiel", ""}, true},
		{"DE", "Hauptstr. 5, Kiel", Parts{"Hauptstr. 5", "", "", "Kiel", ""}, false},
		{"DE", "Hauptstr. 5", Parts{}, false},
		{"NL", "Oudegracht 12, 3511 AA Utrecht", Parts{"Oudegracht 12", "", "3511 AA", "Utrecht", ""}, true},
		{"IT", "Via Po 3, 00144 Roma (RM)", Parts{"Via Po 3", "", "00144", "Roma", "RM"}, true},
		{"ES", "Calle Mayor 3, 28001 Madrid", Parts{"Calle Mayor 3", "", "28001", "Madrid", ""}, true},
		{"US", "12345 Elm St, Apt 4, Phoenix, AZ 85001", Parts{"12345 Elm St, Apt 4", "", "85001", "Phoenix", "AZ"}, true},
		{"US", "1 Elm St, New York 10001", Parts{"1 Elm St", "", "10001", "New York", ""}, true},
		{"US", "1 Elm St, Port Washington, New York, 11050", Parts{"1 Elm St", "", "11050", "Port Washington", "New York"}, true},
		{"US", "1 Elm St Phoenix, AZ 85001", Parts{}, false},
		{"US", "1 Elm St, Apt 4 Phoenix, AZ 85001", Parts{"1 Elm St", "", "85001", "Apt 4 Phoenix", "AZ"}, false},
		{"GB", "3 Mill Lane, Leeds, West Yorkshire, LS1 4AP", Parts{"3 Mill Lane", "", "LS1 4AP", "Leeds", "West Yorkshire"}, true},
		{"AU", "8 Bay Rd, North Sydney NSW 2060", Parts{"8 Bay Rd", "", "2060", "North Sydney", "NSW"}, true},
	} {
		if got, sure := Of(c.country).Split(c.text); got != c.want || sure != c.sure {
			t.Errorf("%q is %q, sure: %t", c.text, got, sure)
		}
	}
}
