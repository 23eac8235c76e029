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
	"unicode"
	"unicode/utf8"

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
var cost = &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// hashing bounds the memory and the cores that a flood of sign-ins can take.
var hashing = semaphore.NewWeighted(int64(min(max(runtime.GOMAXPROCS(0)/2, 1), 4)))

// decoy stands in for the hash of an account that has none, so that checking takes as long.
var decoy = sync.OnceValues(func() (string, error) { return argon2id.CreateHash(uuid.NewString(), cost) })

// Vault reads secrets. They are written in the transaction of the event that says so.
type Vault struct{ pool *pgxpool.Pool }

// New returns the vault of a migrated database.
func New(pool *pgxpool.Pool) *Vault { return &Vault{pool} }

// PasswordHash is empty for an account without a password.
type PasswordHash string

// CheckStrength returns what is wrong with a new password. names are words that an attacker would try first.
func CheckStrength(password string, names ...string) []domain.Problem {
	password = norm.NFKC.String(password)
	problem := domain.Problem{Field: "password"}
	switch length := utf8.RuneCountInString(password); {
	case length < MinPassword:
		problem.Code, problem.Hint = "password.short", strconv.Itoa(MinPassword)
	case length > MaxPassword:
		problem.Code, problem.Hint = "text.too_long", strconv.Itoa(MaxPassword)
	// The estimate gets slow with length, and a start that is hard to guess is enough.
	case zxcvbn.PasswordStrength(string([]rune(password)[:min(length, 64)]), firstGuesses(names)).Score < 3:
		problem.Code = "password.guessable"
	default:
		return nil
	}
	return []domain.Problem{problem}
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
