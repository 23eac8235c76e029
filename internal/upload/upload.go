// Package upload keeps a file between the steps of an import, where every server can reach it.
//
// A file may hold columns that are never to be stored, such as salaries. So it is encrypted
// with a key that only its user's browser has, and neither backups nor the database's logs can show it.
package upload

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	life       = `interval '2 hours'` // since the last answer
	perAccount = 5                    // a further one pushes out the oldest
)

// ErrGone means that the file was imported or discarded, has expired, or is somebody else's.
var ErrGone = errors.New("the upload is gone")

// Shelf holds the uploads. It is safe for concurrent use.
type Shelf struct{ pool *pgxpool.Pool }

// New returns the shelf of a migrated database.
func New(pool *pgxpool.Pool) *Shelf { return &Shelf{pool} }

// Ticket is what it takes to get a file back.
type Ticket struct {
	Account uuid.UUID
	Secret  string
}

func (t Ticket) derive(purpose string) []byte {
	sum := sha256.Sum256([]byte(purpose + " " + t.Secret))
	return sum[:]
}

func (t Ticket) id() []byte { return t.derive("id") }

// cipher cannot fail: the key has a length that AES takes.
func (t Ticket) cipher() cipher.AEAD {
	block, _ := aes.NewCipher(t.derive("key"))
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return aead
}

func (t Ticket) seal(plain []byte) []byte { return t.cipher().Seal(nil, nil, plain, nil) }

// Put stores a file with the user's first answers about it.
func (s *Shelf) Put(ctx context.Context, account uuid.UUID, file, answers []byte) (Ticket, error) {
	t := Ticket{account, rand.Text()}
	_, err := s.pool.Exec(ctx, `
		WITH pushed_out AS (
			DELETE FROM uploads WHERE upload_id IN (SELECT upload_id FROM uploads WHERE account_id = $2 ORDER BY expires_at DESC OFFSET $5))
		INSERT INTO uploads VALUES ($1, $2, now() + `+life+`, $3, $4)`, t.id(), account, t.seal(file), t.seal(answers), perAccount-1)
	if err != nil {
		return Ticket{}, fmt.Errorf("store an upload: %w", err)
	}
	return t, nil
}

// File returns a file, or [ErrGone].
func (s *Shelf) File(ctx context.Context, t Ticket) ([]byte, error) { return s.read(ctx, t, "file") }

// Answers returns the answers about a file, or [ErrGone].
func (s *Shelf) Answers(ctx context.Context, t Ticket) ([]byte, error) {
	return s.read(ctx, t, "answers")
}

func (s *Shelf) read(ctx context.Context, t Ticket, column string) (data []byte, _ error) {
	err := s.pool.QueryRow(ctx, `SELECT `+column+` FROM uploads WHERE upload_id = $1 AND account_id = $2 AND expires_at > now()`, t.id(), t.Account).Scan(&data)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, ErrGone
	}
	if err == nil {
		data, err = t.cipher().Open(data[:0], nil, data, nil)
	}
	if err != nil {
		return nil, fmt.Errorf("read an upload: %w", err)
	}
	return data, nil
}

// Replace discards a file, and keeps what is left of it under another ticket of the same account. Only the first call has an effect.
func (s *Shelf) Replace(ctx context.Context, t, next Ticket, rest []byte) error {
	return s.exec(ctx, `UPDATE uploads SET upload_id = $3, file = $4, answers = '', expires_at = now() + `+life+` WHERE upload_id = $1 AND account_id = $2`,
		t.id(), t.Account, next.id(), next.seal(rest))
}

// Answer replaces the answers.
func (s *Shelf) Answer(ctx context.Context, t Ticket, answers []byte) error {
	return s.exec(ctx, `UPDATE uploads SET answers = $3, expires_at = now() + `+life+` WHERE upload_id = $1 AND account_id = $2`,
		t.id(), t.Account, t.seal(answers))
}

// Discard deletes a file, if it is still there.
func (s *Shelf) Discard(ctx context.Context, t Ticket) error {
	return s.exec(ctx, `DELETE FROM uploads WHERE upload_id = $1 AND account_id = $2`, t.id(), t.Account)
}

// Sweep deletes the files that have expired.
func (s *Shelf) Sweep(ctx context.Context) error {
	return s.exec(ctx, `DELETE FROM uploads WHERE expires_at <= now()`)
}

func (s *Shelf) exec(ctx context.Context, sql string, args ...any) error {
	if _, err := s.pool.Exec(ctx, sql, args...); err != nil {
		return fmt.Errorf("change the uploads: %w", err)
	}
	return nil
}
