package apptest

import (
	"encoding/hex"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// InDump returns "table: value" for each value that a real pg_dump holds, in any letter case, also
// inside binary columns. It searches every table, so a new one is covered unasked.
func (a *App) InDump(values ...string) (found []string) {
	a.t.Helper()
	dump, err := exec.CommandContext(a.t.Context(), filepath.Join(os.Getenv("DOMICILE_POSTGRES_BIN"), "pg_dump"), "--dbname", a.URL).Output() //nolint:gosec // the test's own database
	Must(a.t, err)
	table := ""
	for line := range strings.Lines(strings.ToLower(string(dump))) {
		if rest, ok := strings.CutPrefix(line, "copy public."); ok {
			table, _, _ = strings.Cut(rest, " ")
		}
		for _, value := range values {
			lower := strings.ToLower(value)
			spellings := []string{lower, hex.EncodeToString([]byte(value)), hex.EncodeToString([]byte(lower))}
			if slices.ContainsFunc(spellings, func(s string) bool { return strings.Contains(line, s) }) {
				found = append(found, table+": "+value)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
