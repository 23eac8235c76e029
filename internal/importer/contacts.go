package importer

import (
	"maps"
	"regexp"
	"slices"

	"domicile/domain"
	"domicile/internal/platform/search"
	"domicile/internal/platform/sheet"
)

// Address books and directories are not lists of staff, and need a little help.

// numberedHeading is a part of one of several entries, such as "Address 2 - City".
var numberedHeading = regexp.MustCompile(`^(\D+)([1-9])(\D+)$`)

// entryColumns are the columns of one such entry, by the name of their part.
type entryColumns map[string]int

// orderByLabel puts each row's home address and work e-mail first among its entries.
// An address book numbers them as they were typed in, so a column can hold one person's home and the next one's office.
func orderByLabel(table sheet.Table) {
	kinds, labels := map[string][]entryColumns{}, map[string]string{}
	for column, heading := range table.Header.Cells {
		found := numberedHeading.FindStringSubmatch(heading)
		if found == nil {
			continue
		}
		kind, n, part := search.Fold(found[1]), int(found[2][0]-'0'), search.Fold(found[3])
		for len(kinds[kind]) < n {
			kinds[kind] = append(kinds[kind], entryColumns{})
		}
		if kinds[kind][n-1][part] = column; vocabulary[part].field == addressKind {
			labels[kind] = part
		}
	}
	for kind, label := range labels {
		entries := slices.DeleteFunc(slices.Clone(kinds[kind]), func(e entryColumns) bool {
			return !maps.EqualFunc(e, kinds[kind][0], func(int, int) bool { return true })
		})
		wanted := []role{isHome, "", isWork}
		if vocabulary[kind].field == email {
			slices.Reverse(wanted)
		}
		for i, r := range table.Rows {
			if len(entries) > 1 && len(entries[0]) > 0 && r.Fit != sheet.TooLong {
				table.Rows[i].Cells = bestFirst(r, entries, label, wanted)
			}
		}
	}
}

// bestFirst returns a row's cells with the entry that has the most wanted label in the place of the first.
func bestFirst(r sheet.Row, entries []entryColumns, label string, wanted []role) []string {
	rank := func(e entryColumns) int {
		for part, column := range e {
			if part != label && r.Cell(column) != "" {
				if i := slices.Index(wanted, vocabulary[search.Fold(r.Cell(e[label]))].role); i >= 0 {
					return i
				}
				return slices.Index(wanted, "")
			}
		}
		return len(wanted)
	}
	best := slices.MinFunc(entries, func(a, b entryColumns) int { return rank(a) - rank(b) })
	if best[label] == entries[0][label] {
		return r.Cells
	}
	cells := slices.Clone(r.Cells)
	for part, from := range best {
		to := entries[0][part]
		cells = append(cells, make([]string, max(from+1, to+1, len(cells))-len(cells))...)
		cells[from], cells[to] = cells[to], cells[from]
	}
	for cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// directoryFields are the attributes of LDAP that are too short to be words.
var directoryFields = map[string]Field{"sn": familyName, "l": city, "c": countryField, "co": countryField}

func isDirectory(header []string) bool {
	return slices.ContainsFunc(header, func(heading string) bool {
		return slices.Contains([]string{"userprincipalname", "samaccountname", "distinguishedname", "dn"}, search.Fold(heading))
	})
}

// Cautions warn of columns that are read, but may not hold what their headings say.
func (f *File) Cautions() []Problem {
	heading := f.heading(street)
	if !f.has(street) || !isDirectory(f.Header.Cells) || senseOf(heading).home {
		return nil
	}
	return []Problem{{Column: heading, Problem: domain.Problem{Code: codeDirectory, Warning: true, Value: heading}}}
}
