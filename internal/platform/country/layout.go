package country

import (
	"regexp"
	"slices"
	"strings"
)

// A layout is the lines of an address, without the extra line.
type layout [][]slot

type slot struct {
	separator string // written only when something stands on both sides of it
	field     Field
}

var slotPattern = regexp.MustCompile(`([^%]*)%(.)`)

func parseLayout(text string) layout {
	var l layout
	for line := range strings.SplitSeq(text, "\n") {
		var slots []slot
		for _, match := range slotPattern.FindAllStringSubmatch(line, -1) {
			slots = append(slots, slot{separator: match[1], field: fieldLetters[rune(match[2][0])]})
		}
		l = append(l, slots)
	}
	return l
}

func (l layout) has(f Field) bool {
	return slices.ContainsFunc(l, func(line []slot) bool { return holds(line, f) })
}

func holds(line []slot, f Field) bool {
	return slices.ContainsFunc(line, func(s slot) bool { return s.field == f })
}

// Lines lays an address out for the post, without recipient and country. Parts
// stay as they were typed. The only one ever left out is a region, in a country
// that writes none.
func (r Rules) Lines(p Parts) []string {
	extra := p.get(Extra)
	extraLeads := careOf.MatchString(extra) || !slices.Contains(extraAfterStreet, r.Code)

	var lines []string
	if extraLeads {
		lines = append(lines, extra)
	}
	for _, line := range r.layout {
		if holds(line, City) && !r.layout.has(PostalCode) {
			line = slices.Concat(line, []slot{{separator: " ", field: PostalCode}})
		}
		lines = append(lines, fill(line, p))
		if holds(line, Street) && !extraLeads {
			lines = append(lines, extra)
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

func fill(line []slot, p Parts) string {
	var b strings.Builder
	for _, s := range line {
		value := p.get(s.field)
		if value != "" && b.Len() > 0 {
			b.WriteString(s.separator)
		}
		b.WriteString(value)
	}
	return b.String()
}

// JoinStreet puts a street and a house number in the country's order.
func (r Rules) JoinStreet(street, houseNumber string) string {
	first, second := strings.TrimSpace(street), strings.TrimSpace(houseNumber)
	if slices.Contains(numberBeforeStreet, r.Code) {
		first, second = second, first
	}
	return strings.TrimSpace(first + " " + second)
}
