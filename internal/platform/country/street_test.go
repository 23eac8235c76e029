package country

import "testing"

func TestAStreetsNameAndHouseNumberChangeApart(t *testing.T) {
	for _, tt := range []struct{ line, from, to, amended, mended string }{
		{"Am Deich 7", "Deichweg 7", "Deichweg 13", "Am Deich 13", "Am Deich 13"},
		{"Am Deich 9", "Deichweg 7", "Deichweg 13", "Am Deich 13", "Am Deich 9"},
		{"Rinweg 5", "Rinweg 1", "Ringweg 1", "Ringweg 5", "Ringweg 5"},
		{"Neuweg 1", "Rinweg 1", "Ringweg 1", "Ringweg 1", "Neuweg 1"},
		{"Straße des 17. Juni 135", "Hauptstr. 135", "Hauptstr. 135 a", "Straße des 17. Juni 135 a", "Straße des 17. Juni 135 a"},
		{"Ring 9/2/14", "Weg 9/2/14", "Weg 9/2/15", "Ring 9/2/15", "Ring 9/2/15"},
		{"B6, 26", "B5, 26", "B5, 28", "B6, 28", "B6, 28"},
		{"12 5th Avenue", "12 Elm Street", "12a Elm Street", "12a 5th Avenue", "12a 5th Avenue"},
		{"Flat 7B, 18 Harbour Road", "Flat 7B, 18 Lantern Road", "Flat 7C, 18 Lantern Road", "Flat 7C, 18 Harbour Road", "Flat 7C, 18 Harbour Road"},
		{"Am Deich", "Deichweg", "Deichweg 3", "Am Deich 3", "Am Deich 3"},
		{"Rose Cottage", "Rose Cottage", "4 Mill Lane", "4 Mill Lane", "4 Mill Lane"},
		{"Hauptstr.5", "Hauptstr.5", "Hauptstraße 5", "Hauptstraße 5", "Hauptstraße 5"},
		{"Am Deich 7", "Deichweg 7", "Deichweg 7", "Am Deich 7", "Am Deich 7"},
	} {
		if got := AmendStreet(tt.line, tt.from, tt.to); got != tt.amended {
			t.Errorf("AmendStreet(%q, %q, %q) = %q, want %q", tt.line, tt.from, tt.to, got, tt.amended)
		}
		if got := MendStreet(tt.line, tt.from, tt.to); got != tt.mended {
			t.Errorf("MendStreet(%q, %q, %q) = %q, want %q", tt.line, tt.from, tt.to, got, tt.mended)
		}
	}
}
