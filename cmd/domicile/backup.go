package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"domicile/internal/app"
	"domicile/internal/backup"
)

type backupCmd struct {
	File         string `arg:"" help:"The file to write, which only you can read, or - for standard output."`
	ThroughProxy bool   `help:"Allow a URL that leads through a proxy. It must give each client a session of its own."`
}

func (b backupCmd) Validate() error {
	if b.File == "" {
		return errors.New("the file's name is empty")
	}
	return nil
}

func (b backupCmd) Run(ctx context.Context, db *database, c *console) (err error) {
	out, err := openDestination(b.File, c.out)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.discard()) }()

	return db.reachExisting(ctx, c.log, func(config app.Config) error {
		m, err := backup.Write(ctx, backup.Database{URL: config.URL, Bin: db.Bin, ThroughProxy: b.ThroughProxy, Log: c.log}, out)
		if err == nil {
			err = keepBackup(out, m)
		}
		if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Op == "write" {
			err = failure.Err // its path is the temporary one
		}
		if err != nil {
			return fmt.Errorf("no backup was written to %s: %w", printable(b.File), err)
		}
		fmt.Fprintf(c.err, "Backed up %s.\n", contents(m))
		return nil
	})
}

// keepBackup saves the last backup from "backup" typed for "restore" on a new machine whose server has been started.
func keepBackup(out *destination, m backup.Manifest) error {
	if old, err := os.Stat(out.final); err == nil && old.Size() > 0 && m.Events == 0 {
		return errors.New("the file exists, and this register is empty")
	}
	return out.keep()
}

func contents(m backup.Manifest) string {
	if m.Events == 0 {
		return "an empty register"
	}
	return fmt.Sprintf("%s, with every change up to %s", count(int(m.Events), "event", "events"), m.UpTo.Format(time.RFC3339Nano))
}
