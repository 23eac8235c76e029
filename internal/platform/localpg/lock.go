package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"
)

const pollInterval = 10 * time.Millisecond

type lockMode int

const (
	shared    lockMode = syscall.LOCK_SH
	exclusive lockMode = syscall.LOCK_EX
)

var errLocked = errors.New("held by another process")

// lock is a held flock. A child process inherits it only if it is handed the file.
type lock struct{ file *os.File }

func tryLock(path string, mode lockMode) (lock, error) {
	file, err := openFile(path, 0)
	if err != nil {
		return lock{}, err
	}
	if err := syscall.Flock(int(file.Fd()), int(mode)|syscall.LOCK_NB); err != nil {
		_ = file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			err = errLocked
		}
		return lock{}, fmt.Errorf("lock %s: %w", path, err)
	}
	return lock{file}, nil
}

// waitLock polls, because a blocking flock cannot be cancelled.
func waitLock(ctx context.Context, path string, mode lockMode) (lock, error) {
	for {
		held, err := tryLock(path, mode)
		if !errors.Is(err, errLocked) {
			return held, err
		}
		if ended := sleep(ctx, pollInterval); ended != nil {
			return lock{}, fmt.Errorf("%w: %w", err, ended)
		}
	}
}

func isLocked(path string) (bool, error) {
	held, err := tryLock(path, exclusive)
	if errors.Is(err, errLocked) {
		return true, nil
	}
	if err != nil {
		return false, err
	}
	held.release()
	return false, nil
}

// release unlocks before it closes: a child that is between fork and exec has a copy of every file.
func (l lock) release() {
	_ = syscall.Flock(int(l.file.Fd()), syscall.LOCK_UN)
	_ = l.file.Close()
}

// bequeath leaves the lock to the children that inherited it. If there are none, it is free.
func (l lock) bequeath() { _ = l.file.Close() }

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
