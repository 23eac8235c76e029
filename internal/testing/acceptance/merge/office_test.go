// Package merge_test follows a merge of two records through everything that is tied to them.
package merge_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type office struct {
	*apptest.App
	t *testing.T
}

func open(t *testing.T) office {
	t.Helper()
	t.Parallel()
	return office{apptest.Open(t, apptest.On("2026-06-15")), t}
}

func (o office) register(number, family string, at commands.Address, since string) uuid.UUID {
	o.t.Helper()
	return o.Send(commands.RegisterPerson{Number: number, GivenName: "Ada", FamilyName: family, Address: at, Since: since, HiredOn: "2001-01-01"}).Person
}

func (o office) on(person uuid.UUID) commands.Target {
	return commands.Target{Person: person, Version: o.Person(person).Version()}
}

func (o office) merging(survivor, other uuid.UUID) commands.MergePeople {
	return commands.MergePeople{Target: o.on(survivor), Other: other.String(), OtherVersion: o.Person(other).Version()}
}

// undoing aims at a record's latest event of a type.
func (o office) undoing(person uuid.UUID, event string) commands.Undo {
	return commands.Undo{Target: o.on(person), Change: o.Count(`SELECT max(version) FROM events WHERE stream_id = $1 AND type = $2`, person, event)}
}

func (o office) invite(name, role, number string) uuid.UUID {
	o.t.Helper()
	return o.Do(commands.Invite{UserName: name, Role: role, Number: number}).ID
}

func (o office) ask(person, account uuid.UUID, to commands.Address) {
	o.t.Helper()
	target := o.on(person)
	target.Actor = account
	o.Do(commands.RequestMove{Target: target, Address: to, On: "2026-08-01"})
}

func (o office) hold(person uuid.UUID) commands.HoldTarget {
	return commands.HoldTarget{Person: person, Options: commands.Options{Reason: "Audit"}}
}

func (o office) refuses(c commands.Command, code string) domain.Problem {
	o.t.Helper()
	_, err := o.Commands.Send(o.t.Context(), c)
	refusal, _ := errors.AsType[domain.Refusal](err)
	if len(refusal) != 1 || refusal[0].Code != code {
		o.t.Fatalf("%s: got %v, want %s", c.Name(), err, code)
	}
	return refusal[0]
}

// has compares the sorted rows of a query with one column.
func (o office) has(want, sql string) {
	o.t.Helper()
	if got := strings.Join(o.Strings(sql+" ORDER BY 1"), ", "); got != want {
		o.t.Errorf("%s\n got %s\nwant %s", sql, got, want)
	}
}

func (o office) dumpLacks(values ...string) {
	o.t.Helper()
	o.CatchUp()
	if found := o.InDump(values...); len(found) > 0 {
		o.t.Errorf("the dump still has %v", found)
	}
	o.CompareWithReplay()
}

const (
	numberOf = `(SELECT data->>'number' FROM events WHERE stream_id = person_id AND version = 1)`
	numbers  = `SELECT value || ':' || ` + numberOf + ` FROM (SELECT value, stream_id AS person_id FROM claims WHERE scope = 'number') c`
	accounts = `SELECT concat_ws(':', name, ` + numberOf + `, CASE WHEN disabled THEN 'off' END) FROM accounts`
	requests = `SELECT ` + numberOf + ` || ':' || status FROM requests`
	holds    = `SELECT ` + numberOf + ` FROM holds`
	listed   = `SELECT DISTINCT number FROM employees`
)

func (o office) handOver(through string) {
	o.t.Helper()
	_, err := o.Commands.CloseHandover(o.t.Context(), commands.CloseHandover{Through: through})
	apptest.Must(o.t, err)
}
