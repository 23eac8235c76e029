package repair_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// The people are invented.
const header = "Number;Name;Street;Postcode;City;Country\n"

type register struct {
	*apptest.App
	t *testing.T
}

func open(t *testing.T) register {
	t.Helper()
	t.Parallel()
	return register{apptest.Open(t, apptest.On("2026-06-15")), t}
}

type counts struct{ Changed, Unchanged, LeftAlone int }

// run checks the outcome, that the preview foretold it, and that only a change leaves events.
func (r register) run(request repair.Request, options repair.Options, want counts) uuid.UUID {
	r.t.Helper()
	before := r.Events()
	plan, err := r.Repairer.Preview(r.t.Context(), request, options)
	apptest.Must(r.t, err)
	equal(r.t, want, counts{plan.Count(repair.Changed), plan.Needless + plan.Count(repair.LeftOut), plan.Count(repair.LeftAlone)})
	equal(r.t, before, r.Events())

	result, err := r.Repairer.Run(r.t.Context(), request, options)
	apptest.Must(r.t, err)
	equal(r.t, want, counts{result.Tally.Changed(), result.Tally.Unchanged, result.Tally.Refused})
	equal(r.t, want.Changed == 0, before == r.Events())
	for _, row := range plan.Rows {
		foretold := row.Before
		if row.Outcome == repair.Changed {
			foretold = row.After()
		}
		equal(r.t, factsOf(foretold.Person()), factsOf(r.Person(row.Before.ID)))
	}
	return result.Batch
}

func (r register) undo(id uuid.UUID, want counts) uuid.UUID {
	r.t.Helper()
	return r.run(repair.Undo{Batch: id}, repair.Options{}, want)
}

// refuses takes each problem as "field code". The preview must foretell them.
func (r register) refuses(request repair.Request, options repair.Options, want ...string) {
	r.t.Helper()
	before := r.Events()
	_, previewErr := r.Repairer.Preview(r.t.Context(), request, options)
	_, runErr := r.Repairer.Run(r.t.Context(), request, options)
	for _, err := range []error{previewErr, runErr} {
		refusal, _ := errors.AsType[domain.Refusal](err)
		equal(r.t, "refused: "+strings.Join(want, ", "), refusal.Error())
	}
	equal(r.t, before, r.Events())
}

func (r register) target(number string) commands.Target {
	r.t.Helper()
	p := r.Person(uuid.MustParse(r.Strings(`SELECT person_id::text FROM employees WHERE number = $1`, number)[0]))
	return commands.Target{Person: p.ID(), Version: p.Version()}
}

// addresses lists each wording as "number first-day street, postcode city".
func (r register) addresses() []string {
	return r.Strings(`
		SELECT concat_ws(' ', number, nullif(r.first_day, '0001-01-01'), street || ',', nullif(postal_code, ''), city, nullif(region, ''))
		FROM residences r JOIN (SELECT DISTINCT person_id, number FROM employees) e USING (person_id) ORDER BY number, r.first_day`)
}

// factsOf is all that the register says about someone, their history aside.
func factsOf(p *domain.Person) string {
	if !p.Listed() {
		return ""
	}
	return fmt.Sprintln(p.Numbers(), p.Email(), p.Names(), p.Assignments(), p.Employments(), p.Timeline())
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
