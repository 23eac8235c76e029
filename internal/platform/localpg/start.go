package localpg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// settings are given on the command line, where no configuration file overrides them.
var settings = []string{
	"--listen_addresses=",
	"--port=" + port,
	"--unix_socket_directories=.", // the cluster's folder, however long its path

	// Statements, their parameters, and even the first line of an ERROR can quote personal data.
	// For the server's log, the level "log" ranks above ERROR.
	"--log_min_messages=log",
	"--log_min_error_statement=panic",
	"--log_error_verbosity=terse",
	"--log_parameter_max_length=0",
	"--log_checkpoints=off",
}

// start returns once the server accepts connections, and launches it if none of its processes is left.
func (s *Server) start(ctx context.Context) error {
	var exited <-chan error // nil until launched
	for {
		if up, err := s.answers(ctx); up || err != nil {
			return err
		}
		if exited == nil {
			var err error
			if exited, err = s.launch(ctx); err != nil && !errors.Is(err, errLocked) {
				return err
			}
		}
		select {
		case err := <-exited:
			return err
		default:
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return fmt.Errorf("wait for it to answer (see %s): %w", s.folder.log(), err)
		}
	}
}

// answers fails only where waiting would not help.
func (s *Server) answers(ctx context.Context) (bool, error) {
	const (
		operatorIntervention = "57" // starting, recovering or stopping
		tooManyConnections   = "53300"
	)
	config, err := pgconn.ParseConfig(s.URL())
	if err != nil {
		return false, err
	}
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err == nil {
		return true, conn.Close(ctx)
	}
	switch refusal, ok := errors.AsType[*pgconn.PgError](err); {
	case !ok || strings.HasPrefix(refusal.Code, operatorIntervention):
		return false, nil
	case refusal.Code == tooManyConnections:
		return true, nil
	default:
		return false, refusal
	}
}

// launch starts the server process. The channel tells why it ended.
func (s *Server) launch(ctx context.Context) (<-chan error, error) {
	serverLock, err := tryLock(s.folder.serverLock(), exclusive)
	if err != nil {
		return nil, err
	}
	defer serverLock.bequeath()

	version, err := majorOfCluster(s.folder.cluster())
	if err != nil {
		return nil, err
	}
	postgres, err := s.installation(ctx, version)
	if err != nil {
		return nil, err
	}
	if err := s.folder.clearStalePID(); err != nil {
		return nil, err
	}
	log, err := openFile(s.folder.log(), os.O_APPEND)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	logged, err := log.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}

	args := append([]string{"-D", s.folder.cluster()}, settings...)
	cmd := postgres.program(context.WithoutCancel(ctx), serverLock, "postgres", args...)
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	exited := make(chan error, 1)
	go func() {
		_ = cmd.Wait() // the state says the same, also of a clean exit
		exited <- fmt.Errorf("it ended with %v: %s", cmd.ProcessState, s.folder.lastWords(logged))
	}()
	return exited, recordPID(serverLock, cmd.Process.Pid)
}

// lastWords are the last few lines that the log has gained since it had the given size.
func (f folder) lastWords(since int64) []byte {
	const lines = 5
	text, err := os.ReadFile(f.log())
	if err != nil {
		return []byte(err.Error())
	}
	all := bytes.SplitAfter(bytes.TrimSpace(text[min(int(since), len(text)):]), []byte("\n"))
	return bytes.Join(all[max(0, len(all)-lines):], nil)
}
