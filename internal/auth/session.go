package auth

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain/account"
	"domicile/domain/signin"
	"domicile/internal/eventstore"
)

// FreshFor is how long after giving their password a user can manage accounts without giving it again.
const FreshFor = 15 * time.Minute

// Proof is what stands behind a session. A token for the API has the zero value, and so is never asked for more.
type Proof struct {
	ByProvider   bool // single sign-on began it
	SecondFactor bool // the account has one
	Stale        bool // the password was given more than [FreshFor] ago
	LacksFactor  bool // the role needs a second factor, which must be set up before anything else
}

// proofColumns is SQL for a token t and its account a, in the order of the first fields of [Proof].
var proofColumns = fmt.Sprintf(`by_provider, second_factor,
	t.kind = '%s' AND has_password AND NOT by_provider AND coalesce(confirmed_at, created_at) < now() - interval '%d seconds'`,
	Session, int(FreshFor.Seconds()))

// Policy reads what the office has decided about signing in. Nothing caches it.
func (v *Vault) Policy(ctx context.Context) (*signin.Policy, error) {
	return eventstore.SignInPolicy(ctx, eventstore.Keyed(v.pool))
}

// applyPolicy holds a session that a password began to today's rules, whatever they were then.
func (v *Vault) applyPolicy(ctx context.Context, kind Kind, u *User) error {
	if kind != Session || u.Kind != account.Human || u.Proof.ByProvider {
		return nil
	}
	policy, err := v.Policy(ctx)
	if err != nil {
		return err
	}
	if policy.PasswordsOff() {
		return ErrUnknownToken
	}
	u.Proof.LacksFactor = policy.NeedsSecondFactor(u.Role) && !u.Proof.SecondFactor
	return nil
}

// Freshen notes that a session's user has just given their password.
func (v *Vault) Freshen(ctx context.Context, session uuid.UUID) error {
	if _, err := v.pool.Exec(ctx, `UPDATE tokens SET confirmed_at = now() WHERE token_id = $1`, session); err != nil {
		return fmt.Errorf("note that a password was given again: %w", err)
	}
	return nil
}

// QueueByProvider marks a new session as one of single sign-on.
func (t Token) QueueByProvider(batch *pgx.Batch) {
	batch.Queue(`UPDATE tokens SET by_provider = true WHERE token_id = $1`, t.ID)
}

// QueueEndSessions ends an account's sessions but one. The nil id spares none.
func QueueEndSessions(batch *pgx.Batch, owner, spared uuid.UUID) {
	queueEndSessions(batch, `account_id = $2 AND token_id <> $3`, owner, spared)
}

// QueueEndAllSessions ends everyone's sessions but one.
func QueueEndAllSessions(batch *pgx.Batch, spared uuid.UUID) {
	queueEndSessions(batch, `token_id <> $2`, spared)
}

// QueueEndPasswordSessions ends the sessions that a password or a link began.
func QueueEndPasswordSessions(batch *pgx.Batch) {
	queueEndSessions(batch, `NOT by_provider AND account_id IN (SELECT account_id FROM accounts WHERE kind = $2)`, account.Human)
}

func queueEndSessions(batch *pgx.Batch, which string, args ...any) {
	batch.Queue(`DELETE FROM tokens WHERE kind = ANY($1) AND `+which, append([]any{[]Kind{Session, Challenge}}, args...)...)
}
