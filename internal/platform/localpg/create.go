package localpg

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"strings"
)

// create makes the cluster if there is none: in a side folder, so that there is never half of one.
func (s *Server) create(ctx context.Context) error {
	if _, err := os.Lstat(s.folder.cluster()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	postgres, err := s.installation(ctx, anyMajor)
	if err != nil {
		return err
	}
	// This waits for an initdb whose parent was killed.
	serverLock, err := waitLock(ctx, s.folder.serverLock(), exclusive)
	if err != nil {
		return err
	}
	defer serverLock.bequeath()

	s.log.Info("setting up a private PostgreSQL", "folder", string(s.folder), "binaries", postgres.bin)
	draft := s.folder.draft()
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	if err := postgres.mkdir(draft); err != nil {
		return err
	}
	initdb := postgres.program(ctx, serverLock, "initdb", "--pgdata", draft,
		"--username", superuser, "--auth-local=trust", "--auth-host=reject", "--data-checksums", "--no-instructions",
		"--encoding=UTF8", "--locale", unicodeLocale(), "--lc-messages=C", "--locale-provider=icu", "--icu-locale=und")
	if err := run(ctx, initdb); err != nil {
		return err
	}
	createdb := postgres.program(ctx, serverLock, "postgres", "--single", "-D", draft, "--exit_on_error=on", "postgres")
	createdb.Stdin = strings.NewReader("CREATE DATABASE " + database + "\n")
	if err := run(ctx, createdb); err != nil {
		return err
	}
	if err := os.Rename(draft, s.folder.cluster()); err != nil {
		return err
	}
	return syncDir(string(s.folder))
}

// unicodeLocale knows the letters of every script. Under plain C, pg_trgm finds nothing in Cyrillic.
func unicodeLocale() string {
	if runtime.GOOS == "darwin" {
		return "en_US.UTF-8"
	}
	return "C.UTF-8"
}
