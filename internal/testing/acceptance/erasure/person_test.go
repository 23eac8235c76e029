package erasure_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/accesslog"
	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

const skeleton = `SELECT (position, stream_id, version, type, recorded_at, actor_id)::text FROM events ORDER BY position`

func TestADumpHoldsNothingOfAnErasedPerson(t *testing.T) {
	o := open(t)
	person, account := o.life()
	for _, name := range []string{"ZQ.login", "zq.neu@example.org", "somebody.else"} {
		_, err := o.Vault.Attempt(t.Context(), auth.ThrottleFor(name, uuid.Nil))
		apptest.Must(t, err)
	}
	o.holdsAll(theirs...)
	if !slices.Contains(o.InDump("Quaxel"), "handover_rows: Quaxel") {
		t.Error("no hand-over has them")
	}
	o.wantCount(2, "snapshots", `snapshots`)
	apptest.Must(t, accesslog.Note(t.Context(), o.Pool, o.admin, accesslog.Opened, person))
	o.wantCount(1, "looks at them", `access_log`)
	before := o.Strings(skeleton)

	erasure := o.Send(commands.ErasePerson{Target: o.on(person, "Geheimgrund")})

	o.wantCount(0, "snapshots before the worker has run", `snapshots`)
	o.wantCount(0, "list rows before the worker has run", `employees FULL JOIN residences USING (person_id) WHERE person_id = $1`, person)
	o.holdsNone(theirs...)
	o.holdsAll("Ostrow", "Murgasse", "Told us by letter", "Hafenstra")
	if !slices.Equal(before, o.Strings(skeleton)[:len(before)]) {
		t.Error("positions, versions or authors have changed")
	}
	o.wantCount(0, "events with data", `events WHERE stream_id = ANY($1) AND data IS NOT NULL`, []uuid.UUID{person, account})
	o.wantCount(0, "tokens", `tokens WHERE account_id = $1`, account)
	o.wantCount(0, "looks at them", `access_log`)
	o.wantCount(1, "throttles", `throttles`)
	// Those of the admin's invitation, the field, the colleague's second move, two hand-overs and the erasure.
	o.wantCount(6, "fingerprints", `receipts WHERE fingerprint IS NOT NULL`)
	o.handOver("2026-06-01")
	o.holdsNone(theirs...)
	if progress, err := o.Reader.Erasure(t.Context(), person); err != nil || !progress.Complete || progress.Position != erasure.Position {
		t.Errorf("the erasure stands at %+v, error %v", progress, err)
	}
}

func TestAnErasedPersonTakesNoCommandButTheRepeat(t *testing.T) {
	o := open(t)
	ada := o.Send(commands.RegisterPerson{Number: "7", FamilyName: "Quill"})
	erase := commands.ErasePerson{Target: o.on(ada.Person, "")}
	erase.Key = "once"
	first := o.Send(erase)

	if again := o.Send(erase); again.Position != first.Position {
		t.Errorf("the repeat has the receipt %+v, want %+v", again, first)
	}
	now := apptest.After(first)
	for _, c := range []commands.Command{
		commands.ErasePerson{Target: now},
		commands.Undo{Target: now, Change: 2},
		commands.ReinstateRegistration{Target: now},
		commands.MovePerson{Target: apptest.After(ada), Address: apptest.Ulm, On: "2026-01-01"},
	} {
		if _, err := o.Commands.Send(t.Context(), c); !errors.Is(err, commands.ErrErased) {
			t.Errorf("%s ended with %v", c.Name(), err)
		}
	}
	if progress, err := o.Reader.Erasure(t.Context(), ada.Person); err != nil || progress.Complete {
		t.Errorf("before the worker has run the erasure stands at %+v, error %v", progress, err)
	}
	o.Send(commands.RegisterPerson{Number: "7", FamilyName: "Moss"}) // the number is free
}

func TestAHoldBlocksErasureAndBlanking(t *testing.T) {
	o := open(t)
	ada := o.Register("Ada", "Quill", apptest.Bonn).Person
	hold := commands.HoldTarget{Person: ada, Options: commands.Options{Reason: "Case 17"}}
	o.Do(commands.PlaceHold{HoldTarget: hold})

	o.refuses(commands.ErasePerson{Target: o.on(ada, "")}, "erase.held")
	o.refuses(commands.RedactAddress{Target: o.on(ada, ""), Residence: o.Person(ada).Timeline()[0].ID.String()}, "erase.held")

	o.Do(commands.LiftHold{HoldTarget: hold})
	o.Send(commands.ErasePerson{Target: o.on(ada, "")})
}

func TestReasonsOfSomeoneUnderAHoldStay(t *testing.T) {
	o := open(t)
	ada, ben := o.Register("Ada", "Quill", apptest.Bonn).Person, o.Register("Ben", "Ostrow", apptest.Ulm).Person
	o.Send(commands.MovePerson{Target: o.on(ben, "Moved in with Ada Quill"), Address: apptest.Bonn, On: "2026-01-01"})
	o.Do(commands.PlaceHold{HoldTarget: commands.HoldTarget{Person: ben, Options: commands.Options{Reason: "Case 17"}}})

	o.Send(commands.ErasePerson{Target: o.on(ada, "")})

	o.holdsAll("Moved in with Ada Quill")
}

func TestNobodyErasesThemselves(t *testing.T) {
	o := open(t)
	ida := o.Send(commands.RegisterPerson{Number: "1", FamilyName: "Moss"}).Person
	o.Do(commands.LinkPerson{AccountTarget: commands.AccountTarget{Account: o.admin}, Number: "1"})

	o.refuses(commands.ErasePerson{Target: o.on(ida, "")}, "erase.own")
}

func TestAccountsThatWereTheirsOnce(t *testing.T) {
	o := open(t)
	person := o.Send(commands.RegisterPerson{Number: "1", FamilyName: "Quaxel"}).Person
	o.Send(commands.RegisterPerson{Number: "2", FamilyName: "Ostrow"})
	untied := commands.AccountTarget{Account: o.Do(commands.Invite{UserName: "zq.login", Role: "employee", Number: "1"}).ID}
	o.Do(commands.LinkPerson{AccountTarget: untied})
	passed := commands.AccountTarget{Account: o.Do(commands.Invite{UserName: "zq.zweit", FullName: "Quaxel", Role: "employee", Number: "1"}).ID}
	o.Do(commands.LinkPerson{AccountTarget: passed, Number: "2"})
	o.Do(commands.RenameAccount{AccountTarget: passed, UserName: "ben"})

	o.Send(commands.ErasePerson{Target: o.on(person, "")})

	o.holdsNone("Quaxel", "zq.login", "zq.zweit")
	o.wantCount(1, "accounts of the colleague", `accounts WHERE name = 'ben' AND NOT disabled`)
}

func TestAShortNameOrNumberTakesNobodyElsesReason(t *testing.T) {
	o := open(t)
	may, ben := o.Send(commands.RegisterPerson{Number: "53111", GivenName: "May"}).Person, o.Register("Ben", "Ostrow", apptest.Ulm).Person
	o.Send(commands.MovePerson{Target: o.on(ben, "Moved to 53111 in May"), Address: apptest.Bonn, On: "2026-05-01"})

	o.Send(commands.ErasePerson{Target: o.on(may, "")})

	o.holdsAll("Moved to 53111 in May")
}

func TestAnAccountWithYearsOfSignInsIsErasedInOneSave(t *testing.T) {
	o := open(t)
	person := o.Send(commands.RegisterPerson{Number: "1", FamilyName: "Quaxel"}).Person
	account := o.Do(commands.Invite{UserName: "zq.login", Role: "employee", Number: "1"}).ID
	o.Exec(`
		INSERT INTO events (position, stream_kind, stream_id, version, type, schema, data, recorded_at, recorded_on, command_id)
		SELECT position + n, stream_kind, stream_id, version + n, 'SignInFailed', 1, '{}', recorded_at + n * interval '1 microsecond', recorded_on, command_id
		FROM (SELECT * FROM events ORDER BY position DESC LIMIT 1) AS last, generate_series(1, 5000) AS n`)

	o.Send(commands.ErasePerson{Target: o.on(person, "")})

	o.wantCount(5003, "blank events", `events WHERE stream_id = $1 AND data IS NULL`, account)
}
