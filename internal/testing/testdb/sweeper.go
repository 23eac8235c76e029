package testdb

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"syscall"
)

// sweepScript waits for the end of its input, stops the server if it still runs, and removes the folder.
const sweepScript = `
read -r _
pidfile=$1/postgres/postmaster.pid
if [ -f "$pidfile" ] && read -r pid <"$pidfile" && kill -QUIT "$pid"; then
	while [ -f "$pidfile" ] && kill -0 "$pid"; do sleep 0.1; done
fi
rm -rf "$1"`

// startSweeper starts a process that clears the folder away when sweep is called or this process ends.
// A test binary that panics, times out or is interrupted runs no cleanup of its own.
func startSweeper(ctx context.Context, dir string) (sweep func() error, err error) {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", sweepScript, "sweeper", dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("start the sweeper: %w", err)
	}
	return func() error {
		if err := errors.Join(lifeline.Close(), cmd.Wait()); err != nil {
			return fmt.Errorf("remove %s: %w", dir, err)
		}
		return nil
	}, nil
}
