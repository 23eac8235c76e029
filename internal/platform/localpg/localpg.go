// Package localpg runs a private PostgreSQL in a data folder, from installed binaries, on Linux and macOS.
//
// Any number of processes may use one folder at once. The first starts the server, each restarts it
// if it dies, and the last stops it. They agree through file locks, which the kernel frees when their
// holder is killed, so no crash needs a repair step.
package localpg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

const (
	// patience bounds a start or a stop. It allows for the replay of a large write-ahead log.
	patience = 5 * time.Minute

	watchInterval = 500 * time.Millisecond
	retryInterval = 5 * time.Second
)

// Options say where the private PostgreSQL lives.
type Options struct {
	Dir string       // the data folder, made if missing; empty means [DefaultDir]
	Bin string       // the folder of postgres and initdb; empty means the usual places
	Log *slog.Logger // nil means silence

	NoSetUp bool // a folder without a cluster is refused with [ErrNoCluster], and nothing is made
}

// Server is one user's hold on a running PostgreSQL.
type Server struct {
	folder folder
	bin    string
	log    *slog.Logger
	socket socket
	use    lock
	close  func() error
}

// Open returns once PostgreSQL accepts connections, having set it up and started it if need be.
// The context bounds only that wait: the server runs until [Server.Close].
func Open(ctx context.Context, options Options) (*Server, error) {
	dir, err := makeFolder(options.Dir, options.NoSetUp)
	if errors.Is(err, ErrNoCluster) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("prepare the data folder: %w", err)
	}
	s := &Server{folder: dir, bin: options.Bin, log: cmp.Or(options.Log, slog.New(slog.DiscardHandler))}
	if s.socket, err = newSocket(dir.cluster()); err != nil {
		return nil, err
	}
	if err := s.inControl(ctx, s.join); err != nil {
		return nil, errors.Join(fmt.Errorf("start PostgreSQL in %s: %w", dir, err), s.socket.remove())
	}

	ctx = context.WithoutCancel(ctx)
	watching, stopWatching := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() { s.watch(watching) })
	s.close = sync.OnceValue(func() error {
		stopWatching()
		watcher.Wait()
		if err := errors.Join(s.inControl(ctx, s.leave), s.socket.remove()); err != nil {
			return fmt.Errorf("stop PostgreSQL in %s: %w", dir, err)
		}
		return nil
	})
	return s, nil
}

// URL names the database "domicile". It holds until Close, also across restarts of PostgreSQL.
func (s *Server) URL() string { return s.socket.url() }

// Close gives up this hold. If it was the last in any process, it stops PostgreSQL and waits for that.
// Further calls return the first one's result.
func (s *Server) Close() error { return s.close() }

// inControl runs a step while no other user of the folder joins, leaves or restarts the server.
func (s *Server) inControl(ctx context.Context, step func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	control, err := waitLock(ctx, s.folder.controlLock(), exclusive)
	if err != nil {
		return err
	}
	defer control.release()
	return step(ctx)
}

func (s *Server) join(ctx context.Context) (err error) {
	if err := s.create(ctx); err != nil {
		return err
	}
	if s.use, err = waitLock(ctx, s.folder.usersLock(), shared); err != nil {
		return err
	}
	if err := s.start(ctx); err != nil {
		// An interrupted start must not leave a server behind, so this outlives the context.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
		return errors.Join(err, s.leave(ctx))
	}
	return nil
}

func (s *Server) leave(ctx context.Context) error {
	s.use.release()
	if others, err := isLocked(s.folder.usersLock()); others || err != nil {
		return err
	}
	return s.stop(ctx)
}

// watch restarts PostgreSQL whenever it has died, until the context ends.
func (s *Server) watch(ctx context.Context) {
	for pause := watchInterval; sleep(ctx, pause) == nil; {
		pause = watchInterval
		running, err := isLocked(s.folder.serverLock())
		if err == nil && !running {
			s.log.Warn("PostgreSQL has stopped; starting it again", "log", s.folder.log())
			err = s.inControl(ctx, s.start)
		}
		if err != nil && ctx.Err() == nil {
			s.log.Error("PostgreSQL could not be restarted", "error", err)
			pause = retryInterval
		}
	}
}
