package erasure_test

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func TestTheLogAdmitsBlankingAndNothingElse(t *testing.T) {
	o := open(t)
	ada := o.Move(o.Register("Ada", "Quill", apptest.Bonn), apptest.Kiel, "2026-01-01")
	o.Send(commands.SetPostalAddress{Target: apptest.After(ada), Address: apptest.Graz, On: "2026-01-01"})
	o.Send(commands.ErasePerson{Target: apptest.After(o.Register("Ben", "Ostrow", apptest.Ulm))})
	const (
		erasure = `INSERT INTO events (position, stream_kind, stream_id, version, type, schema, recorded_at, recorded_on, command_id)
			VALUES (99, 'person', gen_random_uuid(), 1, 'PersonErased', 1, now(), now(), gen_random_uuid());`
		moved      = ` WHERE type = 'PersonMoved'`
		registered = ` WHERE type = 'PersonRegistered' AND data IS NOT NULL`
	)
	for _, sql := range []string{
		`UPDATE events SET data = data - 'reason'` + moved, // an earlier erasure opens nothing
		erasure + `UPDATE events SET data = NULL` + moved,
		erasure + `UPDATE events SET data = NULL` + registered,
		erasure + `UPDATE events SET data = NULL WHERE type = 'PostalAddressSet'`,
		erasure + `UPDATE events SET data = data - 'address'` + registered,
		erasure + `UPDATE events SET data = data || '{"on": "2026-02-02"}'` + moved,
		erasure + `UPDATE events SET data = data || '{"reason": "Forged"}'` + moved,
		erasure + `UPDATE events SET data = data - 'name' WHERE type = 'AccountCreated'`,
		erasure + `UPDATE events SET data = '{}' WHERE data IS NULL`,
		erasure + `UPDATE events SET actor_id = NULL WHERE data IS NULL`,
		erasure + `DELETE FROM events WHERE data IS NULL`,
	} {
		err := pgx.BeginFunc(t.Context(), o.Pool, func(tx pgx.Tx) error {
			_, err := tx.Exec(t.Context(), sql)
			return err
		})
		if err == nil || !strings.Contains(err.Error(), "append-only") {
			t.Errorf("%s ended with %v", strings.TrimPrefix(sql, erasure), err)
		}
	}
}
