package country

import "regexp"

// A house number such as 4, 4a, 5 a, 1-3 or 9/2/14. The 17 of "Straße des 17. Juni" and the 5 of "5th Avenue" are none.
const houseNumber = `\d+(?: ?\pL)?(?: ?[-–/] ?\d*\pL?)*`

var (
	numberFirst = regexp.MustCompile(`^((?:.*, )?\d+\pL?(?:[-–/]\d+\pL?)*(?: (?:bis|ter))?,? )(\D.*|\d+(?:st|nd|rd|th) .*)$`)
	numberLast  = regexp.MustCompile(`^(.*?[^\d ,/–-]|.*?\d)(,? ?` + houseNumber + `)$`)
)

// streetLine is a street's name and the house number around it. Its pieces join to the line as it was written.
type streetLine struct {
	name   string
	number [2]string // before the name, and after it
}

func splitStreet(line string) streetLine {
	if m := numberFirst.FindStringSubmatch(line); m != nil {
		return streetLine{m[2], [2]string{m[1], ""}}
	}
	if m := numberLast.FindStringSubmatch(line); m != nil {
		return streetLine{m[1], [2]string{"", m[2]}}
	}
	return streetLine{name: line}
}

func (s streetLine) String() string { return s.number[0] + s.name + s.number[1] }

// AmendStreet changes in a line what differs between two others: the street's name, the house number, or both.
func AmendStreet(line, from, to string) string {
	amended, was, is := splitStreet(line), splitStreet(from), splitStreet(to)
	if was.name != is.name {
		amended.name = is.name
	}
	if was.number != is.number {
		amended.number = is.number
	}
	return amended.String()
}

// MendStreet puts the right name or house number into a line that has the wrong one. Any other line stays as it is.
func MendStreet(line, wrong, right string) string {
	mended, was, is := splitStreet(line), splitStreet(wrong), splitStreet(right)
	if mended.name == was.name {
		mended.name = is.name
	}
	if mended.number == was.number {
		mended.number = is.number
	}
	return mended.String()
}
