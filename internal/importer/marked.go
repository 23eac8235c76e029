package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// markedHeading names its own field, as "Nr. im Haus [number]" does. It carries a mapping along in the file itself.
var markedHeading = regexp.MustCompile(`(?s)^(.*?) ?\[([a-z_]+|custom\.[^\]]+)\]$`)

// MappedHeader is the header for a file that is read as this one is: a heading that would be taken otherwise is marked with its field.
func (f *File) MappedHeader() []string {
	header := slices.Clone(f.Header.Cells)
	// Marking one column can change what is made of another.
	for range header {
		proposed := Layout{}.propose(header, nil, f.own) // a guess may depend on rows that are not refused
		column := -1
		for i, field := range f.fields {
			if (field != proposed.fields[i] || slices.Contains(proposed.guessed, i)) && (column < 0 || f.fields[column] == "" && field != "") {
				column = i
			}
		}
		if column < 0 {
			break
		}
		heading := header[column]
		if _, marked := markOf(heading); marked {
			heading = markedHeading.FindStringSubmatch(heading)[1]
		}
		header[column] = strings.TrimSpace(heading + " [" + cmp.Or(string(f.fields[column]), "ignore") + "]")
	}
	return header
}

// markOf returns what a heading says of itself.
func markOf(heading string) (a Assignment, marked bool) {
	found := markedHeading.FindStringSubmatch(heading)
	return a, found != nil && a.UnmarshalText([]byte(heading+"="+found[2])) == nil
}

// assignments are those of the header's own marks, and then the user's, which outweigh them.
func (l Layout) assignments(header []string) (all []Assignment) {
	for _, heading := range header {
		if a, marked := markOf(heading); marked {
			all = append(all, a)
		}
	}
	return append(all, l.Map...)
}
