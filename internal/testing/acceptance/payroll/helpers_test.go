// Package payroll_test checks that hand-overs miss nothing and repeat nothing, on a real database.
//
// For a longer search, pass -rapid.checks and -rapid.seed.
package payroll_test

import (
	"errors"
	"flag"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/handover"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.checks", "15"), flag.Set("rapid.steps", "120")); err != nil {
		panic(err)
	}
	apptest.Main(m)
}

type office struct {
	*apptest.App
	t testing.TB
}

func open(t *testing.T) office { return office{apptest.Open(t, apptest.On("2026-06-15")), t} }

func (o office) hire(family, group string) commands.Receipt {
	o.t.Helper()
	return o.Send(commands.RegisterPerson{FamilyName: family, PayrollGroup: group, HiredOn: "2020-01-01", Address: apptest.Bonn})
}

func (o office) try(c commands.CloseHandover) (commands.Closed, error) {
	return o.Commands.CloseHandover(o.t.Context(), c)
}

func (o office) close(group, through string) uuid.UUID {
	o.t.Helper()
	return o.must(commands.CloseHandover{PayrollGroup: group, Through: through})
}

func (o office) must(c commands.CloseHandover) uuid.UUID {
	o.t.Helper()
	closed, err := o.try(c)
	apptest.Must(o.t, err)
	return closed.ID
}

func (o office) rows(id uuid.UUID) []handover.Row {
	o.t.Helper()
	found, err := o.Reader.Handover(o.t.Context(), id, projections.Paging{Limit: 1000})
	apptest.Must(o.t, err)
	if found.Handover.Tally.Rows != len(found.Items) {
		o.t.Errorf("the hand-over counts %d rows, and has %d", found.Handover.Tally.Rows, len(found.Items))
	}
	return found.Items
}

// lists takes each row as "Quill [moved] retroactive".
func (o office) lists(id uuid.UUID, want ...string) {
	o.t.Helper()
	var got []string
	for _, row := range o.rows(id) {
		line := fmt.Sprint(row.Who().Family, " ", row.Kinds)
		if row.Retroactive {
			line += " retroactive"
		}
		if row.CrossBorder {
			line += " cross-border"
		}
		got = append(got, line)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		o.t.Errorf("the hand-over differs (-want +got):\n%s", diff)
	}
}

func codeOf(err error) string {
	if refusal, ok := errors.AsType[domain.Refusal](err); ok {
		return refusal[0].Code
	}
	return fmt.Sprint(err)
}

func (o office) refuses(code string, c commands.CloseHandover) {
	o.t.Helper()
	if _, err := o.try(c); codeOf(err) != code {
		o.t.Errorf("closing ended with %v, want %s", err, code)
	}
}

func (o office) void(id uuid.UUID) error {
	_, err := o.Commands.Do(o.t.Context(), commands.VoidHandover{Handover: id})
	return err
}
