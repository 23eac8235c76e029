package localpg

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// installation is a folder of binaries, and the account that runs them.
type installation struct {
	account
	bin string
}

func (s *Server) installation(ctx context.Context, want major) (installation, error) {
	as, err := accountFor(ctx, s.folder)
	if err != nil {
		return installation{}, err
	}
	return findInstallation(ctx, as, s.bin, want)
}

// program prepares one of the binaries. It and all its children will hold the server lock.
func (i installation) program(ctx context.Context, serverLock lock, name string, args ...string) *exec.Cmd {
	cmd := i.command(ctx, filepath.Join(i.bin, name), args...)
	cmd.ExtraFiles = []*os.File{serverLock.file}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // lets it free its shared memory
	return cmd
}

// run waits for a program, and gives its own words if it fails.
func run(ctx context.Context, cmd *exec.Cmd) error {
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	if err := cmd.Run(); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return fmt.Errorf("%s: %w: %s", cmd.Path, err, bytes.TrimSpace(complaint.Bytes()))
	}
	return nil
}
