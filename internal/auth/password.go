// Package auth keeps what must stay out of the log: password hashes, tokens, and the count of failed attempts.
// It stores and checks them. What they allow is decided by the account and by the routes.
package auth

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/alexedwards/argon2id"
	"github.com/ccojocar/zxcvbn-go"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/semaphore"
	"golang.org/x/text/unicode/norm"

	"domicile/domain"
)

// The lengths of a password, in characters.
const (
	MinPassword = 12
	MaxPassword = 256
)

// cost is OWASP's first choice for Argon2id. A hash names its own cost, so this can rise.
// Only a binary that "go test" has linked pays less, so no setting can weaken a real one.
var cost = func() *argon2id.Params {
	params := &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}
	if testing.Testing() {
		params.Memory, params.Iterations = 8, 1
	}
	return params
}()

// hashing bounds the memory and the cores that a flood of sign-ins can take.
var hashing = semaphore.NewWeighted(int64(min(max(runtime.GOMAXPROCS(0)/2, 1), 4)))

// The estimate of a password full of symbols takes seconds at 64 characters. So only
// its start must be hard to guess, and estimates take turns, apart from the sign-ins.
const estimated = 32

var estimating = semaphore.NewWeighted(1)

// decoy stands in for the hash of an account that has none, so that checking takes as long.
var decoy = sync.OnceValues(func() (string, error) { return argon2id.CreateHash(uuid.NewString(), cost) })

// Vault reads secrets. They are written in the transaction of the event that says so.
type Vault struct{ pool *pgxpool.Pool }

// New returns the vault of a migrated database.
func New(pool *pgxpool.Pool) *Vault { return &Vault{pool} }

// PasswordHash is empty for an account without a password.
type PasswordHash string

// CheckStrength returns what is wrong with a new password. names are words that an attacker would try first.
func CheckStrength(ctx context.Context, password string, names ...string) ([]domain.Problem, error) {
	letters := []rune(norm.NFKC.String(password))
	switch {
	case len(letters) < MinPassword:
		return []domain.Problem{{Field: "password", Code: "password.short", Hint: strconv.Itoa(MinPassword)}}, nil
	case len(letters) > MaxPassword:
		return []domain.Problem{{Field: "password", Code: "text.too_long", Hint: strconv.Itoa(MaxPassword)}}, nil
	}
	if err := estimating.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer estimating.Release(1)
	if zxcvbn.PasswordStrength(string(letters[:min(len(letters), estimated)]), firstGuesses(names)).Score < 3 {
		return []domain.Problem{{Field: "password", Code: "password.guessable"}}, nil
	}
	return nil, nil
}

// firstGuesses takes the names apart too, since the estimate finds only whole entries.
func firstGuesses(names []string) []string {
	words := strings.FieldsFunc(strings.Join(names, " "), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.Concat(names, words, []string{"domicile"})
}

// Hash normalises first, so that a password is the same on every keyboard.
func Hash(ctx context.Context, password string) (PasswordHash, error) {
	if err := hashing.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer hashing.Release(1)
	hash, err := argon2id.CreateHash(norm.NFKC.String(password), cost)
	return PasswordHash(hash), err
}

// Matches does the same work whether or not there is a hash.
func (h PasswordHash) Matches(ctx context.Context, password string) (_ bool, err error) {
	if err := hashing.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer hashing.Release(1)
	hash := string(h)
	if h == "" {
		if hash, err = decoy(); err != nil {
			return false, err
		}
	}
	matches, err := argon2id.ComparePasswordAndHash(norm.NFKC.String(password), hash)
	return matches && h != "", err
}

// Password returns an account's hash.
func (v *Vault) Password(ctx context.Context, account uuid.UUID) (hash PasswordHash, _ error) {
	err := v.pool.QueryRow(ctx, `SELECT hash FROM passwords WHERE account_id = $1`, account).Scan(&hash)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return "", fmt.Errorf("read a password hash: %w", err)
	}
	return hash, nil
}

// QueueStore makes h the account's password. The empty hash leaves it without one.
func (h PasswordHash) QueueStore(batch *pgx.Batch, account uuid.UUID) {
	batch.Queue(`DELETE FROM passwords WHERE account_id = $1`, account)
	if h != "" {
		batch.Queue(`INSERT INTO passwords VALUES ($1, $2)`, account, h)
	}
}
