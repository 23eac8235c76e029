package released_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"domicile/internal/testing/apptest"
)

// departures names each place where decoded JSON lacks or changes something. Only objects may grow.
func departures(place string, want, got any) (found []string) {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(want)) {
				if value, has := got[key]; has {
					found = append(found, departures(place+"."+key, want[key], value)...)
				} else {
					found = append(found, place+"."+key+" is missing")
				}
			}
			return found
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				found = append(found, departures(fmt.Sprintf("%s[%d]", place, i), want[i], got[i])...)
			}
			return found
		}
	default:
		if want == got {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s is %v, want %v", place, got, want)}
}

// settles fails the test with the problems that last. A worker may still be building a report, or rebuilding one after an upgrade.
func settles(t *testing.T, problems func() []string) {
	t.Helper()
	deadline := time.Now().Add(apptest.Patience)
	for found := problems(); len(found) > 0; found = problems() {
		if time.Now().After(deadline) {
			t.Fatal(strings.Join(found, "\n"))
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func TestOnlyAddedFieldsAreNoDeparture(t *testing.T) {
	decode := func(text string) (value any) {
		apptest.Must(t, json.Unmarshal([]byte(text), &value))
		return value
	}
	want := decode(`{"items": [{"n": 1, "until": null}, "b"]}`)
	for got, count := range map[string]int{
		`{"items": [{"n": 1, "until": null}, "b"]}`:                       0,
		`{"items": [{"n": 1, "until": null, "new": 2}, "b"], "more": []}`: 0,
		`{"items": [{"n": 2, "until": null}, "b"]}`:                       1,
		`{"items": [{"n": "1", "until": null}, "b"]}`:                     1,
		`{"items": [{"n": 1, "until": {}}, "b"]}`:                         1,
		`{"items": [{"n": 1}, "b"]}`:                                      1,
		`{"items": [{"n": 1, "until": null}]}`:                            1,
		`{"items": [{"n": 1, "until": null}, "b", "c"]}`:                  1,
		`{"items": ["b", {"n": 1, "until": null}]}`:                       2,
		`{"items": null}`: 1,
	} {
		if found := departures("", want, decode(got)); len(found) != count {
			t.Errorf("%s has the departures %q, want %d", got, found, count)
		}
	}
}
