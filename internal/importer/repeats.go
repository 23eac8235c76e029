package importer

import (
	"strconv"

	"domicile/domain"
)

// refuseRepeatedNumbers refuses each later row of a number, and names the first.
func refuseRepeatedNumbers(rows []*Row) {
	first := map[string]int{}
	for _, r := range rows {
		if other, seen := first[r.traits.number]; seen {
			r.note(domain.Problem{Field: string(number), Code: codeDuplicateNumber, Value: r.Values.Number, Hint: strconv.Itoa(other)})
		} else if numbered(r) {
			first[r.traits.number] = r.Number
		}
	}
}

// refuseRepeatedPeople refuses a new row without a number that has another's name
// and e-mail or, where both have no e-mail, their name and address.
func refuseRepeatedPeople(rows []*Row) {
	key := func(r *Row) traits {
		if r.traits.email != "" {
			return (anyName | anyEmail).ofRow(r)
		}
		return (anyName | anyHome).ofRow(r)
	}
	certain := func(r *Row) bool { return numbered(r) || r.person != nil }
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
			if r.AsksIdentity = true; r.choice.Identity != Namesake {
				r.note(domain.Problem{Code: codeDuplicatePerson, Hint: strconv.Itoa(other)})
			}
		default:
			first[key(r)] = r.Number
		}
	}
}
