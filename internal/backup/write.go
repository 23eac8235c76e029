package backup

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
	"domicile/internal/schema"
)

// ErrPooled keeps pg_dump away from a pooler. It empties its session's search path, and a pooler
// would hand that session on to the servers.
var ErrPooled = errors.New("the URL leads to a pooler or proxy, and pg_dump would spoil a shared session: " +
	"use PostgreSQL's own address or, if each client keeps its session, add --through-proxy")

// Write backs a register up as of one instant, while others go on saving. It sets up an empty database,
// and takes an older one as it is. After an error, what it has written is no backup: [Check] refuses it.
func Write(ctx context.Context, from Database, to io.Writer) (Manifest, error) {
	conn, err := from.connect(ctx)
	if err != nil {
		return Manifest{}, err
	}
	defer func() { _ = conn.Close(ctx) }()
	t, err := from.dumpTools(ctx, conn)
	if err != nil {
		return Manifest{}, err
	}
	if err := setUp(ctx, conn); err != nil {
		return Manifest{}, err
	}

	m, file := Manifest{PgDump: t.Major}, newSealer(to)
	err = pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		snapshot, err := m.read(ctx, tx)
		if err != nil {
			return err
		}
		return t.dump(ctx, snapshot, file)
	})
	if err != nil {
		return Manifest{}, err
	}

	// pg_dump reads some definitions as they are now, not as of its snapshot.
	if version, err := versionOf(ctx, conn); err != nil {
		return Manifest{}, err
	} else if version != m.Schema {
		return Manifest{}, errors.New("the database was migrated during the backup: make it again")
	}
	return m, file.seal(m)
}

func (d Database) dumpTools(ctx context.Context, conn *pgx.Conn) (tools, error) {
	var process uint32
	var major int
	err := conn.QueryRow(ctx, `SELECT pg_backend_pid(), current_setting('server_version_num')::int / 10000`).Scan(&process, &major)
	if err != nil {
		return tools{}, fmt.Errorf("inspect the database: %w", err)
	}
	// A pooler greets its client with a process id of its own making.
	if process != conn.PgConn().PID() && !d.ThroughProxy {
		return tools{}, ErrPooled
	}
	return d.tools(ctx, conn.Config(), major)
}

// setUp writes only to an empty database, so a replica or a role that can only read will do for a backup.
func setUp(ctx context.Context, conn *pgx.Conn) error {
	if version, err := versionOf(ctx, conn); err != nil || version > 0 {
		return err
	}
	return schema.SetUp(ctx, conn.Config())
}

func versionOf(ctx context.Context, conn *pgx.Conn) (version int, err error) {
	err = pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		version, err = schema.Inspect(ctx, tx)
		return err
	})
	return version, err
}

// read describes what a transaction sees, and returns the name under which pg_dump sees the same.
func (m *Manifest) read(ctx context.Context, tx pgx.Tx) (snapshot string, err error) {
	if m.Schema, err = schema.Inspect(ctx, tx); err != nil {
		return "", err
	}
	stamp, err := eventstore.StampAt(ctx, tx, eventstore.Latest)
	if err != nil {
		return "", err
	}
	m.Events, m.UpTo = stamp.Position, stamp.UpTo.UTC()
	err = tx.QueryRow(ctx, `SELECT pg_export_snapshot() FROM set_config('idle_in_transaction_session_timeout', '0', true)`).Scan(&snapshot)
	if err != nil {
		return "", fmt.Errorf("share a snapshot with pg_dump: %w", err)
	}
	return snapshot, nil
}

// dump leaves out pending uploads, and what belongs to the server and not to the register.
func (t tools) dump(ctx context.Context, snapshot string, to io.Writer) error {
	return t.connected(ctx, "pg_dump", "--format=custom", "--snapshot="+snapshot, "--encoding=UTF8",
		"--exclude-table-data=uploads", "--extension=pg_trgm", "--no-privileges", "--no-comments",
		"--no-tablespaces", "--no-publications", "--no-subscriptions", "--no-security-labels",
	).stream(ctx, func(archive io.Reader) error {
		_, err := io.Copy(to, archive)
		return err
	})
}
