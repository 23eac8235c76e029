package faults_test

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/jackc/pgx/v5"

	"domicile/internal/platform/localpg"
	"domicile/internal/testing/apptest"
)

// daemon is a real PostgreSQL or PgBouncer that belongs to one test. It listens on a Unix socket alone.
type daemon struct {
	*process
	URL string
}

// ready starts it again while it gives up, as PostgreSQL does until all of its last life has gone.
func (d daemon) ready() daemon {
	d.t.Helper()
	apptest.Eventually(d.t, d.args[0]+" answers", func() bool {
		if d.hasEnded() {
			d.launch()
		}
		_, err := ask[int](d.t.Context(), d.URL, `SELECT 1`)
		return err == nil
	})
	return d
}

// ask reads one value on a connection of its own.
func ask[T any](ctx context.Context, database, sql string) (value T, _ error) {
	ctx, cancel := context.WithTimeout(ctx, apptest.Patience)
	defer cancel()
	conn, err := pgx.Connect(ctx, database)
	if err != nil {
		return value, err
	}
	defer func() { _ = conn.Close(ctx) }()
	err = conn.QueryRow(ctx, sql, pgx.QueryExecModeExec).Scan(&value)
	return value, err
}

// do runs a query for its effect.
func (d daemon) do(sql string) {
	d.t.Helper()
	_, err := ask[int](d.t.Context(), d.URL, `SELECT count(*) FROM (`+sql+`) AS done`)
	apptest.Must(d.t, err)
}

// primary is a PostgreSQL that nothing restarts behind the test's back, and that flushes its commits.
func (m *machine) primary() daemon {
	m.t.Helper()
	made, err := localpg.Open(m.t.Context(), localpg.Options{Dir: m.folder(nil), Bin: os.Getenv("DOMICILE_POSTGRES_BIN")})
	apptest.Must(m.t, err)
	defer func() { _ = made.Close() }()
	bin, err := ask[string](m.t.Context(), made.URL(), `SELECT setting FROM pg_config WHERE name = 'BINDIR'`)
	apptest.Must(m.t, err)
	apptest.Must(m.t, made.Close())
	return m.postgres(bin, made.URL())
}

// postgres runs the cluster in whose folder a URL's socket lies.
func (m *machine) postgres(bin, database string) daemon {
	m.t.Helper()
	config, owner := m.locate(database)
	return daemon{m.spawn(owner, syscall.SIGQUIT, filepath.Join(bin, "postgres"), "-D", config.Host,
		"--listen_addresses=", "--unix_socket_directories=.", "--port="+strconv.Itoa(int(config.Port))), database}.ready()
}

// replica streams from the primary. Its slot keeps what it misses while it is away.
func (d daemon) replica() daemon {
	d.t.Helper()
	bin, dir := filepath.Dir(d.args[0]), d.folder(d.as)
	d.spawn(d.as, syscall.SIGKILL, filepath.Join(bin, "pg_basebackup"), "--dbname", d.URL, "--pgdata", dir,
		"--write-recovery-conf", "--create-slot", "--slot=replica", "--checkpoint=fast", "--no-sync").exits(0)
	apptest.Must(d.t, os.Remove(filepath.Join(dir, ".s.PGSQL.5432.lock"))) // the primary's, copied with its folder
	return d.postgres(bin, d.withSocketIn(dir, d.URL))
}

func (d daemon) pauseReplay() {
	d.t.Helper()
	d.do(`SELECT pg_wal_replay_pause()`)
	apptest.Eventually(d.t, "the replay is paused", func() bool {
		paused, err := ask[bool](d.t.Context(), d.URL, `SELECT pg_get_wal_replay_pause_state() = 'paused'`)
		return err == nil && paused
	})
}

func (d daemon) resumeReplay() { d.do(`SELECT pg_wal_replay_resume()`) }

// pgBouncer shares a few connections to a database, in transaction mode. Without PgBouncer the test fails.
func (m *machine) pgBouncer(database string, connections int) daemon {
	m.t.Helper()
	onPath, _ := exec.LookPath("pgbouncer")
	binary, err := exec.LookPath(cmp.Or(onPath, "/usr/sbin/pgbouncer"))
	if err != nil {
		m.t.Fatalf("PgBouncer is missing: run .ci/install pgbouncer (%v)", err)
	}
	config, owner := m.locate(database)
	dir := m.folder(owner)
	settings := fmt.Sprintf(`
[databases]
%s = host=%s port=%d user=%s
[pgbouncer]
pool_mode = transaction
default_pool_size = %d
max_client_conn = 500
server_login_retry = 1
unix_socket_dir = %s
listen_port = %[3]d
auth_type = any
log_connections = 0
log_disconnections = 0
`, config.Database, config.Host, config.Port, config.User, connections, dir)
	file := filepath.Join(dir, "pgbouncer.ini")
	apptest.Must(m.t, os.WriteFile(file, []byte(settings), 0o644))
	return daemon{m.spawn(owner, syscall.SIGKILL, binary, file), m.withSocketIn(dir, database)}.ready()
}

// locate also returns the account that may use a database's socket. Neither PostgreSQL nor PgBouncer runs as root.
func (m *machine) locate(database string) (*pgx.ConnConfig, *syscall.Credential) {
	m.t.Helper()
	config, err := pgx.ParseConfig(database)
	apptest.Must(m.t, err)
	if os.Geteuid() != 0 {
		return config, nil
	}
	var stat syscall.Stat_t
	apptest.Must(m.t, syscall.Stat(config.Host, &stat))
	return config, &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}
}

func (m *machine) withSocketIn(dir, database string) string {
	m.t.Helper()
	u, err := url.Parse(database)
	apptest.Must(m.t, err)
	query := u.Query()
	query.Set("host", dir)
	u.RawQuery = query.Encode()
	return u.String()
}
