package projections_test

import (
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestSearchFindsPeopleTheWayTheyAreTyped(t *testing.T) {
	a := open(t)
	const jurgen, zoe, sean, olga = "Jürgen Müller", "Zoë Weiß", "Seán O'Neill", "Ольга Иванова"
	registerAll(t, a,
		commands.RegisterPerson{Number: "HR-4711", GivenName: "Jürgen", FamilyName: "Müller", Address: apptest.Kiel},
		commands.RegisterPerson{
			Number: "100%", GivenName: "Seán", FamilyName: "O'Neill",
			Address: commands.Address{Street: "9 rue Verte", PostalCode: "H2G 1A7", City: "Montréal", Region: "QC", Country: "CA"},
		},
		commands.RegisterPerson{Number: "x_9", GivenName: "Ольга", FamilyName: "Иванова"},
	)
	saved := a.Send(commands.RegisterPerson{Number: "OLD-55", GivenName: "Zoë", FamilyName: "Weiß", Address: apptest.Bonn})
	saved = a.Send(commands.ChangeNumber{Target: apptest.After(saved), Number: "NEW-66"})
	a.Move(a.Move(saved, apptest.Ulm, "2026-01-01"), apptest.Graz, "2027-01-01")

	for about, searches := range map[string]map[string][]string{
		"order and case":       {"jürgen müller": {jurgen}, "MÜLLER, Jürgen": {jurgen}, "иванова ОЛЬГА": {olga}},
		"accents":              {"zoe": {zoe}, "sean montreal": {sean}, "Mu\u0308ller": {jurgen}, "oneill": {sean}, "o’neill": {sean}},
		"umlaut spellings":     {"mueller": {jurgen}, "muller": {jurgen}, "weiss": {zoe}, "muenster": {zoe}, "hafenstrasse": {jurgen}, "Hafenstr. 2": {jurgen}},
		"parts of words":       {"j": {jurgen}, "mü": {jurgen, zoe}, "mül": {jurgen}, "ller": {jurgen}, "neill": {sean}},
		"numbers":              {"4711": {jurgen}, "hr4711": {jurgen}, "new-66": {zoe}, "old-55": {zoe}},
		"postcodes":            {"24103": {jurgen}, "h2g1a7": {sean}, "H2G 1A7": {sean}},
		"name and address":     {"kiel müller": {jurgen}, "zoe 89073 ulm": {zoe}, "kiel zoe": nil},
		"today's address only": {"bonn": nil, "graz": nil},
		"lone punctuation":     {"-": nil, ".": nil, "'": nil, `\`: nil, "\x00": nil, "\xff": nil},
		"LIKE's wildcards":     {"%": nil, "_": nil, "k_el": nil, "j%n": nil, "100%": {sean}, "x_9": {olga}},
		"nothing":              {"": {jurgen, sean, zoe, olga}, "  ": {jurgen, sean, zoe, olga}},
	} {
		for typed, want := range searches {
			wantList(t, about+": "+typed, names(employees(t, a, projections.DirectoryQuery{Search: typed})), want...)
		}
	}

	lastYear := projections.DirectoryQuery{On: apptest.Day("2025-05-15"), Search: "bonn"}
	wantList(t, lastYear, names(employees(t, a, lastYear)), zoe)
}
