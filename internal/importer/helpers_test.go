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
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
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

func read(t *testing.T, text string) *importer.File {
	t.Helper()
	file, err := importer.Read(strings.NewReader(text), importer.Layout{})
	apptest.Must(t, err)
	return file
}

// outcome is a result with each problem as "row column code hint".
type outcome struct {
	Registered, Moved, Corrected, Updated, Unchanged, Refused int
	Problems                                                  []string
}

func (r register) imports(text string, answers importer.Answers, want outcome) {
	r.t.Helper()
	r.run(read(r.t, text), importer.Options{Answers: answers}, want)
}

// run imports a file and checks the outcome, that the preview foretold it, and that only a change leaves events.
// An import that errors stopped counts just the refused rows.
func (r register) run(file *importer.File, options importer.Options, want outcome) {
	r.t.Helper()
	before := r.Events()
	plan, err := r.Importer.Preview(r.t.Context(), file, options)
	apptest.Must(r.t, err)
	equal(r.t, before, r.Events())
	result, err := r.Importer.Run(r.t.Context(), file, options)
	apptest.Must(r.t, err)

	got := outcome{result.Registered, result.Moved, result.Corrected, result.Updated, result.Unchanged, result.Refused, nil}
	if result.Stopped {
		got.Unchanged = 0
		equal(r.t, plan.Tally.Refused, result.Refused)
	} else {
		equal(r.t, plan.Tally, result.Tally)
	}
	for _, p := range result.Problems {
		checkWorded(r.t, p.Problem)
		got.Problems = append(got.Problems, strings.Join(strings.Fields(fmt.Sprintln(p.Row, p.Column, p.Code, p.Hint)), " "))
	}
	equal(r.t, want, got)
	changed := r.Count(`SELECT count(DISTINCT stream_id) FROM events WHERE position > $1 AND stream_kind = 'person' AND batch_id = $2`, before, result.Batch)
	equal(r.t, got.Registered+got.Moved+got.Corrected+got.Updated, changed)
	if changed == 0 && options.Previewed == nil {
		equal(r.t, before, r.Events())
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
		FROM events WHERE type = 'PersonRegistered' ORDER BY position`, paths)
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

var plainly importer.Answers
