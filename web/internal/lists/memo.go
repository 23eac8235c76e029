package lists

import (
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
)

const (
	memoLife = 10 * time.Minute // since the last page
	memoRows = 500_000          // of all accounts together. The oldest preview makes room
)

// Memo keeps each account's latest preview in this server's memory, so that a further page costs a page.
// A server that has none works the preview out once more. The zero value is empty, and it is safe for concurrent use.
type Memo[P any] struct {
	mu   sync.Mutex
	kept []*memoEntry[P] // oldest first
}

type memoEntry[P any] struct {
	account uuid.UUID
	mark    string
	preview *P
	rows    int
	expiry  *time.Timer
}

// Take removes an account's preview, so that only one request has it. It returns nil unless it was kept under that mark.
func (m *Memo[P]) Take(account uuid.UUID, mark string) (preview *P) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.drop(func(e *memoEntry[P]) bool {
		if e.account == account && e.mark == mark {
			preview = e.preview
		}
		return e.account == account
	})
	return preview
}

// Keep notes a preview of some rows. Its mark tells it from any other.
func (m *Memo[P]) Keep(account uuid.UUID, mark string, preview *P, rows int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.drop(func(e *memoEntry[P]) bool { return e.account == account })
	total := rows
	for _, e := range m.kept {
		total += e.rows
	}
	m.drop(func(e *memoEntry[P]) bool {
		full := total > memoRows
		total -= e.rows
		return full
	})
	entry := &memoEntry[P]{account: account, mark: mark, preview: preview, rows: rows}
	entry.expiry = time.AfterFunc(memoLife, func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.drop(func(e *memoEntry[P]) bool { return e == entry })
	})
	m.kept = append(m.kept, entry)
}

func (m *Memo[P]) drop(which func(*memoEntry[P]) bool) {
	m.kept = slices.DeleteFunc(m.kept, func(e *memoEntry[P]) bool {
		dropped := which(e)
		if dropped {
			e.expiry.Stop()
			e.preview = nil // a stopped timer holds on to its entry for a while
		}
		return dropped
	})
}
