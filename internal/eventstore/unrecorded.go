package eventstore

import (
	"sync"

	"github.com/google/uuid"

	"domicile/internal/platform/errclass"
)

// Unrecorded is what this process knows of writes that failed. The log cannot hold it, since that could not be written.
type Unrecorded struct {
	mu      sync.Mutex
	full    bool
	fullAt  int64
	stopped map[uuid.UUID]stop
}

type stop struct {
	done  int
	cause errclass.Class
}

// NoteWrite remembers an error that found the database's disk full, while the log ended at head.
func (u *Unrecorded) NoteWrite(err error, head int64) {
	if errclass.Of(err) == errclass.DatabaseFull {
		u.mu.Lock()
		defer u.mu.Unlock()
		u.full, u.fullAt = true, head
	}
}

// NoteRoom says that a write which had failed has succeeded.
func (u *Unrecorded) NoteRoom() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.full = false
}

// DiskFull reports whether a write found the disk full, and no process has appended since. PostgreSQL cannot be asked for its free space.
func (u *Unrecorded) DiskFull(head int64) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.full && head <= u.fullAt
}

// NoteStop remembers why a batch stopped after some steps.
func (u *Unrecorded) NoteStop(batch uuid.UUID, done int, cause errclass.Class) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.stopped == nil {
		u.stopped = map[uuid.UUID]stop{}
	}
	u.stopped[batch] = stop{done, cause}
}

// NoteRun forgets why a batch stopped, since it runs again.
func (u *Unrecorded) NoteRun(batch uuid.UUID) {
	u.mu.Lock()
	defer u.mu.Unlock()
	delete(u.stopped, batch)
}

// Stopped says why a batch stopped, unless it has got further since.
func (u *Unrecorded) Stopped(batch uuid.UUID, done int) (errclass.Class, bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	s, found := u.stopped[batch]
	return s.cause, found && s.done == done
}
