package match

import (
	"slices"
	"strconv"
)

// Reason is something that speaks for or against a pair. Its values are stored, and are in the API.
type Reason string

// The marks come first in a pair's reasons.
const (
	MayBeTwins          Reason = "may_be_twins"
	MayBeParentAndChild Reason = "may_be_parent_and_child"

	SameName       Reason = "same_name"
	SimilarName    Reason = "similar_name"
	SwappedNames   Reason = "swapped_names"
	FormerName     Reason = "former_name"
	SameFamilyName Reason = "same_family_name"
	SameGivenName  Reason = "same_given_name"
	OtherName      Reason = "other_name"

	SameBirthDate    Reason = "same_birth_date"
	SimilarBirthDate Reason = "similar_birth_date"
	OtherBirthDate   Reason = "other_birth_date"

	SameEmail Reason = "same_email"
	SamePhone Reason = "same_phone"

	SameAddress    Reason = "same_address"
	SimilarAddress Reason = "similar_address"
	FormerAddress  Reason = "former_address"

	LikeAThird Reason = "like_a_third"
)

// Match is why two records may be one person.
type Match struct {
	Score   int // from 50 to 100. It ranks pairs, and is no probability
	Reasons []Reason
}

const (
	// enough is a name together with one other thing that few people share.
	enough = 26

	emailPoints = 12
	phonePoints = 9
	// sparserPoints are for a date of birth that only one has. Where the office keeps them, a record without was often made in haste.
	sparserPoints = 2

	leastScore = 50
	// markedScore is the most that possible relatives get, so that they come after the plain doubles.
	markedScore = 55

	generation = 15 // years
)

var birthPoints = [...]int{different: -3, unknown: 0, mistyped: 5, same: 13}

// evidence is how a pair compares in each respect.
type evidence struct {
	name         nameLikeness
	born         likeness
	sparser      bool
	yearsApart   int
	home         homeLikeness
	email, phone bool
}

// Compare reports whether two profiles may be one person's. It does not look at [Profile.Distinct].
func Compare(a, b Profile, crowded Crowded) (_ Match, likely bool) {
	e := weighNames(a, b, crowded)
	if e.relatives() {
		return Match{}, false
	}
	e.weighRest(a, b, crowded)
	points := e.points()
	if points < enough {
		return Match{}, false
	}
	m := Match{Score: min(leastScore+(points-enough)*5/2, 100), Reasons: e.reasons()}
	if e.mark() != "" {
		m.Score = min(m.Score, markedScore)
	}
	return m, true
}

// weighNames weighs the names and the dates of birth, which rule out most pairs.
func weighNames(a, b Profile, crowded Crowded) evidence {
	e := evidence{name: compareNames(a.Names, b.Names)}
	e.compareBirths(a.Born, b.Born, crowded)
	return e
}

func (e *evidence) weighRest(a, b Profile, crowded Crowded) {
	e.home = compareHomes(a.Homes, b.Homes, crowded)
	e.email = slices.ContainsFunc(a.Emails, func(email string) bool { return slices.Contains(b.Emails, email) && !crowded(valueKey(email)) })
	e.phone = a.Phone != "" && a.Phone == b.Phone && !crowded(valueKey(a.Phone))
}

func (e *evidence) compareBirths(a, b string, crowded Crowded) {
	switch {
	case a == "" || b == "", a == b && round(a) && crowded(valueKey(a)):
		e.born, e.sparser = unknown, a != b
	case a == b:
		e.born = same
	default:
		if distance(a, b) == 1 || a == b[:5]+b[8:]+"-"+b[5:7] {
			e.born = mistyped
		}
		yearA, _ := strconv.Atoi(a[:4])
		yearB, _ := strconv.Atoi(b[:4])
		e.yearsApart = max(yearA-yearB, yearB-yearA)
	}
}

// relatives share so much that points cannot tell them from doubles. So another given name is made up for
// only by the same date of birth, and one that may be another must not come with another date.
func (e *evidence) relatives() bool {
	switch e.name.given {
	case different, distant:
		return e.born != same
	case akin:
		return e.born != same && (e.born != unknown || e.name.family == different)
	default:
		return false
	}
}

func (e *evidence) points() int {
	points := e.name.points() + birthPoints[e.born] + homePoints[e.home.nearness]
	if e.sparser {
		points += sparserPoints
	}
	if e.email {
		points += emailPoints
	} else if e.phone {
		points += phonePoints
	}
	// Housemates share a date of birth more rarely than a double has two wrong names. So do neighbours with a like name.
	if near := e.home.nearness; e.born == same && (near >= sameHouse || near >= sameStreet && max(e.name.given, e.name.family) >= akin) {
		return max(points, enough)
	}
	return points
}

func (e *evidence) mark() Reason {
	switch {
	case e.name.family < akin, e.home.nearness < sameStreet && !e.email && !e.phone:
		return ""
	case e.born == same && e.name.given <= akin && e.name.given != unknown:
		return MayBeTwins
	case e.born == different, e.born == mistyped && e.yearsApart >= generation:
		return MayBeParentAndChild
	default:
		return ""
	}
}

func (e *evidence) reasons() (all []Reason) {
	note := func(reason Reason, holds bool) {
		if holds {
			all = append(all, reason)
		}
	}
	note(e.mark(), e.mark() != "")
	note(e.name.reason(), true)
	note(SwappedNames, e.name.swapped)
	note(FormerName, e.name.former)
	note(SameBirthDate, e.born == same)
	note(SimilarBirthDate, e.born == mistyped)
	note(OtherBirthDate, e.born == different)
	note(SameEmail, e.email)
	note(SamePhone, e.phone)
	near := e.home.nearness >= sameStreet
	note(SameAddress, near && e.home.exact)
	note(SimilarAddress, near && !e.home.exact)
	note(FormerAddress, near && e.home.former)
	return all
}

func (n nameLikeness) reason() Reason {
	hasGiven, hasFamily := n.given != different && n.given != unknown, n.family != different && n.family != unknown
	switch {
	case n.family == same && (n.given == same || n.only):
		return SameName
	case n.family == same && !hasGiven:
		return SameFamilyName
	case n.given == same && !hasFamily:
		return SameGivenName
	case hasGiven || hasFamily:
		return SimilarName
	default:
		return OtherName
	}
}
