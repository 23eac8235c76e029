package backup

import (
	"bufio"
	"cmp"
	"context"
	_ "embed" // for the scripts
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"

	"domicile/internal/schema"
)

// ErrHoldsData means that the target has an event, or another program's rows.
var ErrHoldsData = errors.New("the database already holds data: restore into an empty one, or a new --data folder")

var (
	//go:embed clear.sql
	clearScript string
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
	version, err := versionOf(ctx, conn)
	if err := errors.Join(err, conn.Close(ctx)); err != nil {
		return err
	}
	t, err := to.tools(ctx, conn.Config(), f.PgDump)
	if err != nil {
		return err
	}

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
	unwritten := t.writeScript(ctx, f, version, script)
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

func (t tools) writeScript(ctx context.Context, f *File, version int, script io.Writer) error {
	objects, err := schema.Objects(version)
	if err != nil {
		return err
	}
	list, err := json.Marshal(objects)
	if err != nil {
		return err
	}
	// The lock is that of migrations: a subcommand that starts meanwhile waits, and then finds the register.
	_, err = fmt.Fprintf(script, `
		BEGIN ISOLATION LEVEL READ COMMITTED;
		SET LOCAL client_min_messages = error;
		SELECT pg_advisory_xact_lock(1685024105, 2);
		SET LOCAL domicile.version = %d;
		SET LOCAL domicile.objects = '%s';
		%s`, version, list, clearScript)
	if err != nil {
		return err
	}

	restore := t.tool(ctx, "pg_restore", "--format=custom", "--no-owner", "--file=-")
	restore.Stdin = f.archive()
	if err := restore.stream(ctx, func(sql io.Reader) error { return copyPortably(script, sql) }); err != nil {
		return err
	}
	_, err = io.WriteString(script, settleScript+"COMMIT;\n")
	return err
}

// copyPortably drops the one setting that pg_restore writes since version 17 and that older servers refuse.
// It is among the first lines, which end where the first object is introduced.
func copyPortably(to io.Writer, sql io.Reader) error {
	lines := bufio.NewReader(sql)
	for line := ""; !strings.HasPrefix(line, "-- Name: "); {
		var err error
		if line, err = lines.ReadString('\n'); errors.Is(err, io.EOF) {
			return nil // pg_restore has failed, and says why
		} else if err != nil {
			return err
		}
		if line == "SET transaction_timeout = 0;\n" {
			continue
		}
		if _, err := io.WriteString(to, line); err != nil {
			return err
		}
	}
	_, err := io.Copy(to, lines)
	return err
}
