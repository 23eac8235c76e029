package domain

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// customPrefix sets the office's own fields apart from the facts that a later release may declare.
const customPrefix = "custom."

// CustomFact returns the fact for one of the office's own fields, whose name is "custom." and the key.
func CustomFact(key string, kind FactKind) Fact {
	return Fact{Name: customPrefix + key, Kind: kind, custom: key}
}

// FactsIn returns the declared facts of some groups, and then a text fact for each of the office's own fields that has a value.
// It needs no definitions, and so also finds the fields that were retired.
func FactsIn(groups []FactGroup, some ...Details) []Fact {
	var keys []string
	for _, d := range some {
		for key := range d.Custom.All() {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	facts := PersonFacts(groups...)
	for _, key := range slices.Compact(keys) {
		facts = append(facts, CustomFact(key, TextFact))
	}
	return facts
}

// CustomValues are values of the office's own fields, by key. Its JSON is an object.
// Unlike a map it never changes and compares with ==, as the other details do.
// A person has no empty values. In a command or an event, an empty one takes the value away.
type CustomValues struct {
	quoted string // keys and values in turn, ordered by key
}

func customValuesOf(byKey map[string]string) CustomValues {
	var quoted []byte
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		quoted = strconv.AppendQuote(strconv.AppendQuote(quoted, key), byKey[key])
	}
	return CustomValues{string(quoted)}
}

// All yields the keys and their values, ordered by key.
func (v CustomValues) All() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		rest := v.quoted
		next := func() string {
			quoted, _ := strconv.QuotedPrefix(rest) // customValuesOf has written it
			text, _ := strconv.Unquote(quoted)
			rest = strings.TrimPrefix(rest, quoted)
			return text
		}
		for rest != "" && yield(next(), next()) { //nolint:revive // the condition does the work
		}
	}
}

// Get is empty for a field without a value.
func (v CustomValues) Get(key string) string {
	for other, value := range v.All() {
		if other == key {
			return value
		}
	}
	return ""
}

// With returns the values with one more, or one replaced.
func (v CustomValues) With(key, value string) CustomValues {
	byKey := maps.Collect(v.All())
	byKey[key] = value
	return customValuesOf(byKey)
}

// Since returns the change that leads from a person's old values to v.
func (v CustomValues) Since(old CustomValues) (change CustomValues) {
	for _, some := range []CustomValues{old, v} {
		for key := range some.All() {
			if v.Get(key) != old.Get(key) {
				change = change.With(key, v.Get(key))
			}
		}
	}
	return change
}

// over returns a person's values with the change v made.
func (v CustomValues) over(old CustomValues) CustomValues {
	if v.quoted == "" {
		return old
	}
	byKey := maps.Collect(old.All())
	maps.Insert(byKey, v.All())
	maps.DeleteFunc(byKey, func(_, value string) bool { return value == "" })
	return customValuesOf(byKey)
}

// In returns the change that gives the same fields the values of another state.
func (v CustomValues) In(other CustomValues) (change CustomValues) {
	for key := range v.All() {
		change = change.With(key, other.Get(key))
	}
	return change
}

func (v CustomValues) touches() (items []item) {
	for key := range v.All() {
		items = append(items, factItem(customPrefix+key))
	}
	return items
}

// MarshalJSON implements [json.Marshaler].
func (v CustomValues) MarshalJSON() ([]byte, error) { return json.Marshal(maps.Collect(v.All())) }

// UnmarshalJSON implements [json.Unmarshaler].
func (v *CustomValues) UnmarshalJSON(data []byte) error {
	var byKey map[string]string
	err := json.Unmarshal(data, &byKey)
	*v = customValuesOf(byKey)
	return err
}

// Equal is ==, for packages that compare field by field.
func (v CustomValues) Equal(other CustomValues) bool { return v == other }
