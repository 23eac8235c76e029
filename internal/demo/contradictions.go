package demo

// firstContradiction is the first of the people whose last moves are to these places. They do not recur in a larger
// demo, where the same slip in many records would pass for a village.
const firstContradiction = 20

var contradictions = []place{
	{"DE", "München", "", "80331"},
	{"DE", "München", "", "80331"},
	{"DE", "München", "", "80331"},
	{"DE", "Hamburg", "", "80331"},
	{"DE", "Muenchen", "", "80469"},
	{"DE", "MÜNCHEN", "", "81667"},
	{"US", "Austin", "TX", "10001"},
	// With these, a visitor who enters 80331 Hamburg a second time is warned too.
	{"DE", "München", "", "80331"},
	{"DE", "München", "", "80331"},
	{"DE", "München", "", "80331"},
}

// finaleOf returns what happens to a person of late, or nil.
func finaleOf(person int) func(*life) {
	if role := person % cast; role < len(finales) {
		return finales[role]
	}
	if i := person - firstContradiction; i >= 0 && i < len(contradictions) {
		return func(l *life) { l.moveTo(l.addressIn(contradictions[i])) }
	}
	return nil
}
