package repair_test

import (
	"testing"

	"domicile/commands"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

func TestARenamingReachesPostalAddresses(t *testing.T) {
	r := open(t)
	for _, days := range [][2]string{{"2025-01-01", "2026-06-30"}, {"2026-01-01", "2026-12-31"}, {"2026-07-01", ""}} {
		person := r.Register("Ada", "Quill", apptest.Kiel)
		r.Send(commands.SetPostalAddress{Target: apptest.After(person), Address: apptest.Bonn, On: days[0], Until: days[1]})
	}
	postal := func() []string {
		return r.Strings(`SELECT concat_ws(' ', street, since, until) FROM postal_addresses ORDER BY since, until`)
	}
	before := postal()

	renamed := r.run(lindenweg, repair.Options{}, counts{Changed: 2})

	equal(t, []string{
		"Lindenweg 1 2025-01-01 2026-06-30", "Lindenweg 1 2026-01-01 2026-06-30", "Ahornallee 1 2026-07-01 2026-12-31", "Ahornallee 1 2026-07-01",
	}, postal())
	r.run(lindenweg, repair.Options{}, counts{})
	r.undo(renamed, counts{Changed: 2})
	equal(t, before, postal())
}
