package backup

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5"

	"domicile/internal/platform/localpg"
)

// tools runs PostgreSQL's programs against one database.
type tools struct {
	localpg.Clients
	conninfo, password string
}

func (d Database) tools(ctx context.Context, config *pgx.ConnConfig, atLeast int) (tools, error) {
	clients, err := localpg.FindClients(ctx, d.Bin, atLeast)
	return tools{Clients: clients, conninfo: d.conninfo(config), password: config.Password}, err
}

// tool is a program that is not started yet.
type tool struct {
	*exec.Cmd
	complaint bytes.Buffer
}

// tool gives the program a session of its own, so that Ctrl-C reaches it only through the context.
func (t tools) tool(ctx context.Context, name string, args ...string) *tool {
	p := &tool{Cmd: exec.CommandContext(ctx, filepath.Join(t.Dir, name), args...)}
	p.Env = append(os.Environ(), "LC_ALL=C")
	p.Stderr = &p.complaint
	p.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return p
}

// connected passes the password in the environment, which unlike a command line is hidden from other users.
func (t tools) connected(ctx context.Context, name string, args ...string) *tool {
	p := t.tool(ctx, name, append(args, "--no-password", "--dbname="+t.conninfo)...)
	p.Env = append(p.Env, "PGPASSWORD="+t.password, "PGCLIENTENCODING=UTF8")
	return p
}

// stream runs the program, and hands its output to read. If that fails, its error counts:
// the program could only say that nobody listens.
func (p *tool) stream(ctx context.Context, read func(io.Reader) error) error {
	output, err := p.StdoutPipe()
	if err != nil {
		return err
	}
	if err := p.Start(); err != nil {
		return p.failure(ctx, err)
	}
	if err = read(output); err != nil {
		_ = p.Process.Kill() // it may have ended
	}
	return cmp.Or(err, p.failure(ctx, p.Wait()))
}

// failure gives the program's own words.
func (p *tool) failure(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	words := strings.Join(strings.Fields(p.complaint.String()), " ")
	return fmt.Errorf("%s failed: %s", filepath.Base(p.Path), cmp.Or(words, err.Error()))
}
