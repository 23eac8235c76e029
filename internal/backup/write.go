package backup

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
	"domicile/internal/platform/schema"
)

// ErrPooled keeps pg_dump away from a pooler. It empties its session's search path, and a pooler
// would hand that session on to the servers.
var ErrPooled = errors.New("the URL leads to a pooler or proxy, and pg_dump would spoil a shared session: " +
	"use PostgreSQL's own address or, if each client keeps its session, add --through-proxy")

// Write backs a register up as of one instant, while others go on saving. It only reads, so a replica will do,
// and an older register is taken as it is. After an error, what it has written is no backup: [Check] refuses it.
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

	m, file := Manifest{PgDump: t.Major}, newSealer(to)
	options := pgx.TxOptions{BeginQuery: `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SELECT ` + schema.NoLimits}
	err = pgx.BeginTxFunc(ctx, conn, options, func(tx pgx.Tx) error {
		snapshot, err := m.read(ctx, tx)
		if err != nil {
			return err
		}
		foreign, exclusions, err := foreignObjects(ctx, tx, m.Schema)
		if err != nil {
			return err
		}
		from.noteForeign(foreign)
		return t.dump(ctx, snapshot, exclusions, file)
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
	if m.Schema == 0 {
		return "", schema.ErrNoRegister
	}
	stamp, err := eventstore.StampAt(ctx, tx, eventstore.Latest)
	if err != nil {
		return "", err
	}
	m.Events, m.UpTo = stamp.Position, stamp.UpTo.UTC()
	err = tx.QueryRow(ctx, `SELECT pg_export_snapshot()`).Scan(&snapshot)
	if err != nil {
		return "", fmt.Errorf("share a snapshot with pg_dump: %w", err)
	}
	return snapshot, nil
}

//go:embed foreign.sql
var foreignQuery string

// foreignObjects names what else the database holds, and returns the options that keep pg_dump away from it.
func foreignObjects(ctx context.Context, tx pgx.Tx, version int) (objects, options []string, _ error) {
	own, err := schema.Names(version)
	if err != nil {
		return nil, nil, err
	}
	var object, option string
	rows, _ := tx.Query(ctx, foreignQuery, own)
	_, err = pgx.ForEachRow(rows, []any{&object, &option}, func() error {
		if objects = append(objects, object); option != "" {
			options = append(options, option)
		}
		return nil
	})
	if err != nil {
		return nil, nil, fmt.Errorf("list the database's objects: %w", err)
	}
	return objects, options, nil
}

// dump leaves out pending uploads, and what belongs to the server and not to the register.
func (t tools) dump(ctx context.Context, snapshot string, exclusions []string, to io.Writer) error {
	return t.connected(ctx, "pg_dump", append(exclusions, "--format=custom", "--snapshot="+snapshot, "--encoding=UTF8",
		"--exclude-table-data=uploads", "--extension=pg_trgm", "--no-privileges", "--no-comments",
		"--no-tablespaces", "--no-publications", "--no-subscriptions", "--no-security-labels", "--no-blobs",
	)...).stream(ctx, func(archive io.Reader) error {
		_, err := io.Copy(to, archive)
		return err
	})
}
