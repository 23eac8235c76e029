package backup

import (
	"cmp"
	"context"
	_ "embed" // for the scripts
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"

	"domicile/internal/platform/schema"
)

// ErrHoldsData means that the target has an event, or another program's rows.
var ErrHoldsData = errors.New("the database already holds data: restore into an empty one, or a new --data folder")

var (
	//go:embed clear.sql
	clearScript string
	//go:embed home.sql
	homeScript string
	//go:embed settle.sql
	settleScript string
)

// Restore fills a database that holds no data, and does not migrate it. It is one transaction:
// whatever fails, and whichever process is killed, the database is as it was or holds the whole backup.
func Restore(ctx context.Context, f *File, to Database) error {
	conn, err := to.connect(ctx)
	if err != nil {
		return err
	}
	var preferred string
	version, err := versionOf(ctx, conn)
	if err == nil {
		err = conn.QueryRow(ctx, `SELECT coalesce(current_schema(), '')`).Scan(&preferred)
	}
	if err := errors.Join(err, conn.Close(ctx)); err != nil {
		return err
	}
	t, err := to.tools(ctx, conn.Config(), f.PgDump)
	if err != nil {
		return err
	}

	held, err := t.contentsOf(ctx, f, preferred)
	if err != nil {
		return err
	}
	to.noteForeign(held.foreign)

	// With --single-transaction, psql would commit a script that breaks off. This one ends in its own COMMIT.
	// Terse errors quote no row.
	psql := t.connected(ctx, "psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse")
	script, err := psql.StdinPipe()
	if err != nil {
		return err
	}
	if err := psql.Start(); err != nil {
		return psql.failure(ctx, err)
	}
	unwritten := t.writeScript(ctx, f, held, version, script)
	_ = script.Close() // psql may have ended
	switch err = psql.failure(ctx, psql.Wait()); {
	case unwritten != nil && !errors.Is(unwritten, syscall.EPIPE):
		return unwritten // psql has at most tripped over the script's end
	case err != nil && strings.HasSuffix(err.Error(), "ERROR: holds data"):
		return ErrHoldsData
	default:
		return cmp.Or(err, unwritten)
	}
}

func (t tools) writeScript(ctx context.Context, f *File, held contents, version int, script io.Writer) error {
	objects, err := schema.Objects(version)
	if err != nil {
		return err
	}
	list, err := json.Marshal(objects)
	if err != nil {
		return err
	}
	// The lock is that of migrations: a subcommand that starts meanwhile waits, and then finds the register.
	// psql sends the statements around \; as one message.
	_, err = fmt.Fprintf(script, `
		BEGIN ISOLATION LEVEL READ COMMITTED \; SELECT %s;
		SET LOCAL client_min_messages = error;
		SELECT pg_advisory_xact_lock(1685024105, 2);
		SET LOCAL domicile.version = %d;
		SET LOCAL domicile.objects = '%s';
		SELECT set_config('domicile.home', convert_from(decode('%x', 'hex'), 'UTF8'), true);
		%s;
		`, schema.NoLimits, version, list, held.home, clearScript+homeScript+schema.Groundwork+schema.FindTrigrams)
	if err != nil {
		return err
	}
	if err := t.writeRegister(ctx, f, held, script); err != nil {
		return err
	}
	// pg_restore has changed the session's settings, which a pooler would hand on.
	_, err = fmt.Fprintf(script, "RESET ALL \\; SELECT %s;\n%sCOMMIT;\n", schema.NoLimits, settleScript)
	return err
}

func (t tools) writeRegister(ctx context.Context, f *File, held contents, script io.Writer) error {
	list, err := os.CreateTemp("", "domicile-restore-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(list.Name()) }()
	_, err = list.WriteString(held.own)
	if err := errors.Join(err, list.Close()); err != nil {
		return err
	}
	restore := t.tool(ctx, "pg_restore", "--format=custom", "--no-owner", "--file=-", "--use-list="+list.Name())
	restore.Stdin = f.archive()
	return restore.stream(ctx, func(sql io.Reader) error { return copyPortably(script, sql, held.home) })
}
