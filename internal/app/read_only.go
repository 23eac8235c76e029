package app

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// readOnlyLife is how long a read-only session is reused.
const readOnlyLife = time.Second

// retireReadOnly has the pool replace read-only sessions. Such a session stays read-only
// when the database's setting is taken back, or another server has become the primary.
func retireReadOnly(_ context.Context, conn *pgx.Conn) (keep bool, _ error) {
	session := conn.PgConn()
	if session.ParameterStatus("default_transaction_read_only") != "on" && session.ParameterStatus("in_hot_standby") != "on" {
		return true, nil
	}
	const key = "read-only since"
	since, seen := session.CustomData()[key].(time.Time)
	if !seen {
		session.CustomData()[key] = time.Now()
	}
	return !seen || time.Since(since) < readOnlyLife, nil
}
