package localpg

import (
	"context"
	"errors"
	"fmt"
	"syscall"
)

// stop asks for a fast shutdown, and waits until every process of the server is gone.
func (s *Server) stop(ctx context.Context) error {
	for asked := false; ; {
		if running, err := isLocked(s.folder.serverLock()); !running {
			return err
		}
		// A server that has only just been launched has not written its id yet.
		if pid, ok := readPID(s.folder.pidFile()); ok && !asked {
			if err := syscall.Kill(pid, syscall.SIGINT); err != nil && !errors.Is(err, syscall.ESRCH) {
				return fmt.Errorf("signal process %d: %w", pid, err)
			}
			asked = true
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return fmt.Errorf("wait for it to end (see %s): %w", s.folder.log(), err)
		}
	}
}
