package auth

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/base32"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/pquerna/otp/hotp"
	"github.com/pquerna/otp/totp"
	"golang.org/x/text/unicode/norm"
)

// The codes are those that every app makes: six digits from SHA-1 and 160 bits, a new one each 30 seconds.
const (
	stepSeconds = 30
	secretBytes = 20
)

// A recovery code has 120 random bits, so that its hash needs no cost.
const (
	recoveryCodes  = 10
	recoveryLength = 24
)

// repeatLife is how long a challenge outlives its answer, for the sake of a second tap.
const repeatLife = time.Minute

// ErrWrongCode means that a code is neither the app's nor a recovery code, or that it was used before.
var ErrWrongCode = errors.New("the code is wrong")

// FactorSecret is what the register and the user's app both make the codes from, in base 32.
type FactorSecret string

// NewFactorSecret draws one.
func NewFactorSecret() FactorSecret {
	secret := make([]byte, secretBytes)
	_, _ = rand.Read(secret) // it never fails
	return FactorSecret(base32.StdEncoding.EncodeToString(secret))
}

// bytes is nil for anything that [NewFactorSecret] cannot have drawn.
func (s FactorSecret) bytes() []byte {
	if secret, err := base32.StdEncoding.DecodeString(string(s)); err == nil && len(secret) == secretBytes {
		return secret
	}
	return nil
}

// URL is what an app reads from a QR code. name tells the account from others in the app.
func (s FactorSecret) URL(name string) (string, error) {
	if s.bytes() == nil {
		return "", errors.New("the secret of a second factor is malformed")
	}
	key, err := totp.Generate(totp.GenerateOpts{Issuer: "Domicile", AccountName: name, Secret: s.bytes()})
	if err != nil {
		return "", err
	}
	return key.URL(), nil
}

// Step returns the half minute of a code, or 0 if it is none of now. It allows for a clock that is one off.
func (s FactorSecret) Step(code string, now time.Time) int64 {
	present := now.Unix() / stepSeconds
	for step := present + 1; step >= present-1 && s.bytes() != nil; step-- {
		if hotp.Validate(plainCode(code), uint64(step), string(s)) {
			return step
		}
	}
	return 0
}

// plainCode drops the spaces and dashes with which codes are shown.
func plainCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, norm.NFKC.String(typed))
}

// asPrinted mends a recovery code that was read from paper. It has none of these digits.
var asPrinted = strings.NewReplacer("0", "O", "1", "I", "8", "B")

// QueueStore makes s the account's secret. The code with which its user proved to have it is used up.
func (s FactorSecret) QueueStore(batch *pgx.Batch, account uuid.UUID, step int64) {
	QueueEndFactor(batch, account)
	batch.Queue(`INSERT INTO second_factors VALUES ($1, $2, $3)`, account, s, step)
}

// QueueEndFactor ends an account's secret, its recovery codes, and the count of wrong codes.
func QueueEndFactor(batch *pgx.Batch, account uuid.UUID) {
	batch.Queue(`DELETE FROM second_factors WHERE account_id = $1`, account)
	batch.Queue(`DELETE FROM throttles WHERE key = $1`, []byte(CodeThrottle(account)))
	QueueEnd(batch, account, Recovery, Challenge)
}

// CodeThrottle counts an account's wrong codes from all browsers together. No password or link clears it.
func CodeThrottle(account uuid.UUID) Throttle { return digest("codes of " + account.String()) }

// NewRecoveryCodes draws a set. Each signs in once in place of the app's code.
func NewRecoveryCodes(owner uuid.UUID) []Token {
	codes := make([]Token, recoveryCodes)
	for i := range codes {
		codes[i] = NewToken(Recovery, owner, 0)
		codes[i].Secret = codes[i].Secret[:recoveryLength]
	}
	return codes
}

// RecoveryCodesLeft counts an account's unused ones.
func (v *Vault) RecoveryCodesLeft(ctx context.Context, owner uuid.UUID) (left int, _ error) {
	if err := v.pool.QueryRow(ctx, `SELECT count(*) FROM tokens WHERE account_id = $1 AND kind = $2`, owner, Recovery).Scan(&left); err != nil {
		return 0, fmt.Errorf("count recovery codes: %w", err)
	}
	return left, nil
}

// Answer is a right code for a challenge.
type Answer struct {
	challenge Token
	mark      []byte
	step      int64     // of the app's code
	recovery  uuid.UUID // or the recovery code
	// ByRecovery means that the code is not the app's.
	ByRecovery bool
}

// CheckCode returns the answer, or [ErrWrongCode]. Load the account before, and commit [Answer.QueueSpend]
// with an event of it: of two uses of one code, on whichever servers, the second then finds its version stale.
func (v *Vault) CheckCode(ctx context.Context, challenge Token, code string, now time.Time) (Answer, error) {
	code = plainCode(code)
	a := Answer{challenge: challenge, mark: digest(challenge.Secret + code), ByRecovery: len(code) == recoveryLength}
	var (
		secret     FactorSecret
		lastStep   int64
		lastAnswer []byte
	)
	err := v.pool.QueryRow(ctx, `
		SELECT secret, last_step, last_answer, (SELECT token_id FROM tokens WHERE account_id = $1 AND kind = $2 AND hash = $3)
		FROM second_factors WHERE account_id = $1`, challenge.Account, Recovery, digest(asPrinted.Replace(code)),
	).Scan(&secret, &lastStep, &lastAnswer, &a.recovery)
	if err != nil {
		return Answer{}, lookUpError(err)
	}
	if a.step = secret.Step(code, now); a.step <= lastStep && a.recovery == uuid.Nil && !bytes.Equal(a.mark, lastAnswer) {
		return Answer{}, ErrWrongCode
	}
	return a, nil
}

// QueueSpend uses the code up.
func (a Answer) QueueSpend(batch *pgx.Batch) {
	batch.Queue(`UPDATE second_factors SET last_step = greatest(last_step, $2), last_answer = $3 WHERE account_id = $1`, a.challenge.Account, a.step, a.mark)
	batch.Queue(`UPDATE tokens SET expires_at = least(expires_at, now() + $2::interval) WHERE token_id = $1`, a.challenge.ID, repeatLife)
	QueueRevoke(batch, a.recovery)
}
