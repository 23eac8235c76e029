package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/apptest"
	"domicile/internal/importer"
	"domicile/web/i18n"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type register struct {
	*apptest.App
	t *testing.T
}

func open(t *testing.T) register {
	t.Helper()
	t.Parallel()
	return register{apptest.Open(t, apptest.On("2026-06-15")), t}
}

func importerOf(a *apptest.App) *importer.Importer {
	return &importer.Importer{Pool: a.Pool, Store: a.Store, Commands: a.Commands, Office: a.Office, Log: a.Log}
}

func read(t *testing.T, text string) *importer.File {
	t.Helper()
	file, err := importer.Read(strings.NewReader(text))
	apptest.Must(t, err)
	return file
}

// outcome is a result with each problem as "row column code hint".
type outcome struct {
	Registered, Unchanged, Refused int
	Problems                       []string
}

// imports runs an import, and checks its outcome and that it wrote events only if it registered somebody.
func (r register) imports(text string, options importer.Options, want outcome) {
	r.t.Helper()
	before := r.Events()
	result, err := importerOf(r.App).Run(r.t.Context(), read(r.t, text), options)
	apptest.Must(r.t, err)

	got := outcome{Registered: result.Registered, Unchanged: result.Unchanged, Refused: result.Refused}
	for _, p := range result.Problems {
		checkWorded(r.t, p.Problem)
		got.Problems = append(got.Problems, strings.Join(strings.Fields(fmt.Sprintln(p.Row, p.Column, p.Code, p.Hint)), " "))
	}
	equal(r.t, want, got)
	if added := r.Events() - before; (added > 0) != (result.Registered > 0) {
		r.t.Errorf("registered %d people with %d events", result.Registered, added)
	}
}

func checkWorded(t *testing.T, p domain.Problem) {
	t.Helper()
	english, german := i18n.For("en").Problem(p), i18n.For("de").Problem(p)
	if strings.Contains(english+german, p.Code) || english == german {
		t.Errorf("%s is worded %q and %q", p.Code, english, german)
	}
}

// stored lists what was registered, in the order of the log: the values at some JSON paths, joined by bars.
func (r register) stored(paths ...string) []string {
	r.t.Helper()
	return r.Strings(`
		SELECT (SELECT string_agg(coalesce(data #>> string_to_array(path, '.'), ''), '|' ORDER BY i)
		        FROM unnest($1::text[]) WITH ORDINALITY AS paths (path, i))
		FROM events WHERE version = 1 ORDER BY position`, paths)
}

func (r register) target(number string) commands.Target {
	r.t.Helper()
	p := r.Person(uuid.MustParse(r.Strings(`SELECT person_id::text FROM employees WHERE number = $1`, number)[0]))
	return commands.Target{Person: p.ID(), Version: p.Version()}
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

var plainly importer.Options
