package auth

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
)

// pauses are the seconds to wait after the first failure, the second, and so on. The last is the lock-out, and repeats.
var pauses = []int{0, 0, 2, 4, 8, 16, 32, 64, 128, 15 * 60}

const forgivenAfter = `interval '1 day'`

// Throttle counts the attempts on one name. It knows nothing of accounts, so it treats every name alike.
type Throttle []byte

// ThrottleFor gives a browser that has signed in before a count of its own,
// so that someone who guesses elsewhere cannot lock its user out.
func ThrottleFor(name string, knownDevice uuid.UUID) Throttle {
	return digest(knownDevice.String() + strings.ToLower(name))
}

// WaitError means that an attempt came too soon after a failure, and was not looked at.
type WaitError struct{ Wait time.Duration }

func (e *WaitError) Error() string { return fmt.Sprint("too many failed attempts: wait ", e.Wait) }

// Attempt counts an attempt as failed before its password is checked, so that attempts at once cannot
// outrun the count. If this one would be a lock-out, it returns its end. It may return a [WaitError].
func (v *Vault) Attempt(ctx context.Context, t Throttle) (lockedUntil time.Time, _ error) {
	var failures int
	count := `CASE WHEN old.next_try < now() - ` + forgivenAfter + ` THEN 1 ELSE least(old.failures + 1, cardinality($2::int[])) END`
	err := v.pool.QueryRow(ctx, `
		INSERT INTO throttles AS old VALUES ($1, 1, now())
		ON CONFLICT (key) DO UPDATE SET failures = `+count+`, next_try = clock_timestamp() + ($2::int[])[`+count+`] * interval '1 second'
		WHERE old.next_try <= clock_timestamp()
		RETURNING failures, next_try`, []byte(t), pauses).Scan(&failures, &lockedUntil)
	if errors.Is(err, pgx.ErrNoRows) {
		var seconds int
		err = v.pool.QueryRow(ctx, `SELECT greatest(ceil(extract(epoch FROM max(next_try) - now())), 1) FROM throttles WHERE key = $1`, []byte(t)).Scan(&seconds)
		if err == nil {
			return time.Time{}, &WaitError{time.Duration(seconds) * time.Second}
		}
	}
	if err != nil {
		return time.Time{}, fmt.Errorf("count an attempt to sign in: %w", err)
	}
	if failures < len(pauses) {
		return time.Time{}, nil
	}
	return lockedUntil, nil
}

// Forgive clears the count.
func (v *Vault) Forgive(ctx context.Context, t Throttle) error {
	if _, err := v.pool.Exec(ctx, `DELETE FROM throttles WHERE key = $1`, []byte(t)); err != nil {
		return fmt.Errorf("clear the failed attempts: %w", err)
	}
	return nil
}

// QueueUnlock clears the counts of an account's name: the one for unknown browsers, and the one for changing its password.
// Those of its known browsers end with their tokens.
func QueueUnlock(batch *pgx.Batch, account uuid.UUID, name string) {
	batch.Queue(`DELETE FROM throttles WHERE key IN ($1, $2)`, []byte(ThrottleFor(name, uuid.Nil)), []byte(ThrottleFor(name, account)))
}

// LockedUntil is SQL for the end of the lock on the account whose id an expression gives, or NULL if no browser is locked out.
// The log cannot tell: it notes one lock-out a day, and a sign-in by another way ends none. The keys are those of [ThrottleFor].
func LockedUntil(account string) string {
	return fmt.Sprintf(`(
		SELECT max(next_try) FROM throttles WHERE failures >= %[2]d AND next_try > now() AND key = ANY(ARRAY(
			SELECT sha256(convert_to(device::text || value, 'UTF8')) FROM claims,
			(SELECT token_id FROM tokens WHERE account_id = %[1]s AND kind = '%[3]s' UNION ALL SELECT '%[4]s') AS browsers (device)
			WHERE stream_id = %[1]s AND scope = '%[5]s')))`, account, len(pauses), Device, uuid.Nil, eventstore.AccountNameScope)
}
