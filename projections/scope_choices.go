package projections

import (
	"context"
	"fmt"
	"maps"
	"sync"

	"cloud.google.com/go/civil"

	"domicile/domain/account"
	"domicile/internal/access"
)

// scopesKept bounds the memory of [scopeChoices].
const scopesKept = 64

// scopeChoices has the choices of each scope until anybody changes. Working them out reads all of the scope's people,
// since no index leads from one of its values to the next. The zero value is empty, and safe for concurrent use.
type scopeChoices struct {
	mu    sync.Mutex
	known map[scopeKey]Choices
}

// scopeKey is all that a scope's choices depend on.
type scopeKey struct {
	account.Access
	today    civil.Date
	people   string // the table
	position int64  // of the last change to a person
	reported int64  // how far the table has come, if it is a report
}

func (s *scopeChoices) find(key scopeKey) (Choices, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c, found := s.known[key]
	return c, found
}

func (s *scopeChoices) keep(key scopeKey, c Choices) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.known, func(old scopeKey, _ Choices) bool { return old.position != key.position })
	if s.known == nil || len(s.known) >= scopesKept {
		s.known = map[scopeKey]Choices{}
	}
	s.known[key] = c
}

// choicesInScope is [Reader.choices] for a reader with a scope.
func (r *Reader) choicesInScope(ctx context.Context, people, addresses string) (c Choices, err error) {
	sight := access.In(ctx)
	key := scopeKey{Access: sight.Access, today: sight.Today, people: people}
	// The past is a report, whose rows follow its checkpoint.
	err = r.whole.QueryRow(ctx, `
		SELECT coalesce((SELECT position FROM events WHERE `+ofPeople+` ORDER BY position DESC LIMIT 1), 0),
		       (SELECT position FROM checkpoints WHERE name = $1)`, knownAddresses.Name).Scan(&key.position, &key.reported)
	if err != nil {
		return Choices{}, fmt.Errorf("read the head of the log: %w", err)
	}
	if people == employees.Table {
		key.reported = 0
	}
	if c, found := r.scopes.find(key); found {
		return c, nil
	}
	c, err = r.readChoices(ctx, people, addresses, func(table, column string) string {
		return fmt.Sprintf(`SELECT DISTINCT %[2]s FROM %[1]s WHERE %[2]s > '' ORDER BY 1`, table, column)
	})
	if err == nil {
		r.scopes.keep(key, c)
	}
	return c, err
}
