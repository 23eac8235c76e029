package importer

import (
	"testing"

	"domicile/domain"
)

func TestOnlyNearlyEqualValuesAreProposedAsCorrections(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Adah", "Ada"}: true, {"Müller", "Mueller"}: true, {"Vertireb", "Vertrieb"}: true, {"Annemarie", "Anne Marie"}: true,
		{"ada@exmaple.org", "ada@example.org"}: true, {"Buchaltunk", "Buchhaltung"}: true,
		{"Okonte", "Lind"}: false, {"Sales East", "Sales West"}: false, {"Team A", "Team B"}: false, {"4711", "4712"}: false,
		{"IT", "HR"}: false, {"Berg", "Berg-Lind"}: false, {"Einkauf", "Verkauf"}: false, {"", "Ada"}: false,
	} {
		if got := mistyped(pair[0], pair[1]); got != want {
			t.Errorf("%q: mistyped is %v", pair, got)
		}
	}
	stored := domain.Address{Street: "Lindenstraße 14", PostalCode: "53111", City: "Bonn"}
	for typed, want := range map[[3]string]bool{
		{"Lindenstr. 14", "53111", "Bonn"}: true, {"Lindnestraße 14", "53111", "Bonn"}: true, {"Lindenstraße 41", "53111", "Bonn"}: true,
		{"Lindenstraße 14a", "53111", "Bonn"}: true, {"Lindenstraße 14", "53113", "Bonn"}: true, {"Lindenstraße 14", "53111", "Beuel"}: true,
		{"Lindenstraße 87", "53111", "Bonn"}: false, {"Birkenstraße 14", "53111", "Bonn"}: false, {"Lindenstraße 14", "24103", "Kiel"}: false,
		{"Hindenstraße 15", "53111", "Bonn"}: false,
	} {
		if got := mistypedAddress(domain.Address{Street: typed[0], PostalCode: typed[1], City: typed[2]}, stored); got != want {
			t.Errorf("%q: mistyped is %v", typed, got)
		}
	}
}
