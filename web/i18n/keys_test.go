package i18n

import (
	"cmp"
	"go/ast"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"domicile/internal/listing"
	"domicile/internal/platform/country"
	"domicile/projections"
)

// composed has every key that the code puts together, with what its star can stand for.
// Nil means that another test ranges over that, or renders each page that passes one in, and fails on the mark of a missing text.
func composed(s source) map[string][]string {
	var (
		batches               = s.constants("domain/batch", "Kind")
		repairs               = but(batches, "import", "erasure")
		failures              = s.arguments("internal/platform/errclass", "declare", 0)
		faults                = s.constants("projections", "FaultKind")
		mendable              = []string{"postal_code", "region"}
		requests              = s.constants("domain/request", "Status")
		roles                 = s.constants("domain/account", "Role")
		kinds, reports, lists []string
	)
	for _, kind := range projections.ChangeKinds() {
		kinds = append(kinds, string(kind))
	}
	for _, report := range listing.Reports {
		reports = append(reports, report.Describe().Name)
	}
	for _, list := range listing.All {
		lists = append(lists, cmp.Or(list.Describe().NotedAs, list.Describe().Name))
	}
	outcomes := s.results(pages, "outcome")
	for _, status := range but(requests, "open") {
		outcomes = append(outcomes, "request."+status)
	}
	return map[string][]string{
		"*.by":             outcomes,
		"address.*":        country.Labels(),
		"api.*":            failures,
		"error.*.text":     failures,
		"error.*.title":    failures,
		"health.trouble.*": {"database.read_only", "database.full"},
		"batch.status.*":   but(s.constants("domain/batch", "Status"), "finished"),
		"batch.undo.*":     but(batches, "erasure"),
		"changes.kind.*":   kinds,
		"export.format.*":  s.constants("internal/exporter", "Format"),
		"export.list.*":    slices.Concat(lists, s.fields(pages, "NoteExport", "List")),
		"fault.*":          faults,
		"filter.*":         {"from", "until"},
		"fresh.*":          slices.Concat(s.arguments(pages, "Exportable", 0), s.arguments(pages, "Freshness", 0)),
		"handover.kind.*":  s.constants("domain/handover", "Kind"),
		"history.batch.*":  batches,
		"history.kind.*":   s.arguments(pages, "Say", 0),
		"hold.*":           but(s.results("domain/retention", "Type"), "HoldErased", "RetentionPeriodSet"),
		"import.field.*":   but(s.constants("internal/importer", "Field"), "number", "given_name", "family_name", "email"),
		"import.outcome.*": s.constants("internal/importer", "Outcome"),
		"label.*": slices.Concat(
			but(s.constants("domain/handover", "Field"), "address_since"), s.constants("internal/erasure", "Field")),
		"repair.*.count":               repairs,
		"repair.*.name":                repairs,
		"repair.*_count":               but(s.constants("internal/repair", "Outcome"), "needless"),
		"repair.correction.all.*":      mendable,
		"repair.correction.selected.*": mendable,
		"repair.correction.subject.*":  mendable,
		"report.*.hint":                reports,
		"report.*.title":               reports,
		"request.*":                    requests,
		"role.*":                       roles,
		"role.*.hint":                  roles,
		"standing.*":                   but(s.constants("domain/account", "Kind"), "human"),
		"story.*":                      s.arguments(pages, "Say", 1),

		"activity.*": nil, "batch.tally.*": nil, "own.*": nil, "problem.*": nil,
		"import.*.title": nil, "import.*_of_row": nil, "import.encoding.*": nil, "import.show.*": nil, "repair.*.*": nil, "report.*.*": nil,
		"*.*": nil, "*.answer": nil, "*.count": nil, "*.count_cut": nil, "*.cut_off": nil, "*.finished": nil, "*.hint": nil, "*.title": nil, "*_notice": nil,
	}
}

// keyPlace says which argument of a function is a key.
var keyPlace = map[string]int{"Text": 0, "Count": 0, "t": 1, "T": 1, "counted": 1}

var keyShape = regexp.MustCompile(`^[a-z][a-z-]*(\.[\w*-]+)+$`)

// usedKeys returns the keys and patterns in the pages' code, each with a file that has it. Besides what is passed
// for a key, that is any string that begins as a message's key does, since keys also travel in variables.
func usedKeys(s source, families map[string]bool) map[string]string {
	used := map[string]string{}
	for name, file := range s.files {
		if !strings.HasPrefix(name, "web/") {
			continue
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok {
				if place, takes := keyPlace[nameOf(call.Fun)]; takes && place < len(call.Args) && patternOf(call.Args[place]) != "*" {
					used[patternOf(call.Args[place])] = name
				}
			}
			pattern := patternOf(node)
			family, _, _ := strings.Cut(pattern, ".")
			if keyShape.MatchString(pattern) && families[family] {
				used[pattern] = name
				return false
			}
			return true
		})
	}
	return used
}

func TestEveryKeyHasAMessage(t *testing.T) {
	s, keys, stems := readSource(t), map[string]bool{}, map[string]bool{}
	for key := range argumentsOf(t, "en") {
		key, _, _ = strings.Cut(key, " (")
		keys[key] = true
		for i, r := range key {
			if r == '.' {
				stems[key[:i]] = true
			}
		}
	}
	known, used := composed(s), usedKeys(s, stems)

	for _, key := range slices.Sorted(maps.Keys(used)) {
		_, listed := known[key]
		switch {
		case strings.Contains(key, "*") && !listed:
			t.Errorf("%s puts the key %s together: say in composed what the star stands for", used[key], key)
		case !listed && !keys[key] && !stems[key] && !keys["problem."+key] && !keys["api."+key]:
			t.Errorf("%s uses %s, which has no message", used[key], key)
		}
	}
	for pattern, values := range known {
		if used[pattern] == "" {
			t.Errorf("nothing puts %s together", pattern)
		}
		for _, value := range values {
			if key := strings.Replace(pattern, "*", value, 1); !keys[key] {
				t.Errorf("%s can ask for %s, which has no message", used[pattern], key)
			}
		}
	}
}
