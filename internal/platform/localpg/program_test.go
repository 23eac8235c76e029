package localpg

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// holdVariable makes the test binary a program that holds the named folder open until its input ends.
const holdVariable = "LOCALPG_HOLD"

func TestMain(m *testing.M) {
	dir := os.Getenv(holdVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	if err := hold(dir); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func hold(dir string) error {
	server, err := Open(context.Background(), options(dir))
	if err != nil {
		return err
	}
	fmt.Println(server.URL())
	_, err = io.Copy(io.Discard, os.Stdin)
	return errors.Join(err, server.Close())
}

// program is another process that uses a folder, in a process group of its own as under a shell.
type program struct {
	cmd    *exec.Cmd
	input  io.Closer
	output *bufio.Reader
}

func startProgram(t *testing.T, dir string) program {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), holdVariable+"="+dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Stderr = os.Stderr
	input, err := cmd.StdinPipe()
	must(t, err)
	output, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	return program{cmd, input, bufio.NewReader(output)}
}

// awaitURL waits until the program has opened the folder.
func (p program) awaitURL(t *testing.T) string {
	t.Helper()
	line, err := p.output.ReadString('\n')
	must(t, err)
	return strings.TrimSpace(line)
}

func (p program) quit(t *testing.T) {
	t.Helper()
	must(t, errors.Join(p.input.Close(), p.cmd.Wait()))
}

// die sends a deadly signal to the program's whole process group, as a terminal does.
func (p program) die(t *testing.T, signal syscall.Signal) {
	t.Helper()
	must(t, syscall.Kill(-p.cmd.Process.Pid, signal))
	if p.cmd.Wait() == nil {
		t.Fatalf("the program outlived the signal %v", signal)
	}
}
