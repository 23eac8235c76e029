package i18n

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/google/go-cmp/cmp"
)

var argument = regexp.MustCompile(`\{\{.*?\}\}`)

// argumentsOf returns the sorted arguments of each message in a language. A plural form counts as a message.
func argumentsOf(t *testing.T, language string) map[string][]string {
	t.Helper()
	all := map[string][]string{}
	add := func(key string, value any) {
		text, _ := value.(string)
		if _, twice := all[key]; twice || strings.TrimSpace(text) == "" {
			t.Errorf("%s is empty in %s, or is there twice", key, language)
		}
		all[key] = slices.Compact(slices.Sorted(slices.Values(argument.FindAllString(text, -1))))
	}
	files, err := fs.Glob(messages, "messages/*."+language+".toml")
	if err != nil || len(files) == 0 {
		t.Fatalf("there are no messages in %s: %v", language, err)
	}
	for _, file := range files {
		var texts map[string]any
		if _, err := toml.DecodeFS(messages, file, &texts); err != nil {
			t.Fatal(err)
		}
		for key, value := range texts {
			if forms, plural := value.(map[string]any); plural {
				add(key+" (one)", forms["one"])
				add(key+" (other)", forms["other"])
			} else {
				add(key, value)
			}
		}
	}
	return all
}

func TestEnglishAndGermanHaveTheSameKeysAndArguments(t *testing.T) {
	if diff := cmp.Diff(argumentsOf(t, "en"), argumentsOf(t, "de")); diff != "" {
		t.Errorf("-English +German:\n%s", diff)
	}
}

// A template is parsed only when it is first used.
func TestEveryMessageCanBeWritten(t *testing.T) {
	for _, key := range slices.Sorted(maps.Keys(argumentsOf(t, "en"))) {
		key, _, plural := strings.Cut(key, " (")
		for _, l := range locales() {
			text := l.Text(key)
			if plural {
				text = l.Count(key, 1) + l.Count(key, 2)
			}
			if strings.Contains(text, "⟦") {
				t.Errorf("%s cannot be written in %s", key, l.Language())
			}
		}
	}
}

func TestAMissingMessageLeavesAMark(t *testing.T) {
	if got := For("de").Text("no.such"); got != "⟦no.such⟧" {
		t.Errorf("got %q", got)
	}
}
