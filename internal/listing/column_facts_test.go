package listing

import (
	"strings"
	"testing"
)

func TestAFurtherFactFollowsEveryReleasedColumn(t *testing.T) {
	of := func(s string) string { return s }

	columns, released := addedLast([]Column[string]{declared("", "email", of), declared("", "phone", of), declared("new_", "city", of), text("note", wide, of)})

	var names []string
	for _, c := range columns {
		names = append(names, c.Name)
	}
	if got := strings.Join(names, " "); got != "email new_city note phone" || released != 3 {
		t.Errorf("got %q, of which %d are released", got, released)
	}
}
