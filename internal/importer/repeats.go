package importer

import "slices"

// refuseRepeatedNumbers refuses each later row of a number, and names the first.
func refuseRepeatedNumbers(rows []*entry) {
	first := map[string]int{}
	for _, r := range rows {
		if other, seen := first[r.traits.number]; seen {
			r.sameNumberAs = other
		} else if numbered(r) {
			first[r.traits.number] = r.Number
		}
	}
}

// refuseRepeatedPeople refuses a new row without a number that has another's name
// and e-mail or, where both have no e-mail, their name and address.
func refuseRepeatedPeople(rows []*entry, choices map[int]Choice) {
	key := func(r *entry) traits {
		if r.traits.email != "" {
			return (anyName | anyEmail).ofRow(r)
		}
		return (anyName | anyHome).ofRow(r)
	}
	certain := func(r *entry) bool { return numbered(r) || r.person != nil }
	if !slices.ContainsFunc(rows, func(r *entry) bool { return !certain(r) }) {
		return
	}
	first := map[traits]int{}
	for _, r := range rows {
		if certain(r) {
			first[key(r)] = r.Number
		}
	}
	for _, r := range rows {
		switch other, seen := first[key(r)]; {
		case certain(r), r.traits.name == "":
		case seen:
			if r.AsksIdentity = true; choices[r.Number].Identity != Namesake {
				r.samePersonAs = other
			}
		default:
			first[key(r)] = r.Number
		}
	}
}
