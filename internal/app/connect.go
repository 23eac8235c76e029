package app

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"domicile/internal/platform/admission"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// parseURL names the URL by what, and never repeats it: it may hold a password.
func parseURL(what, url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("the %s URL cannot be read: write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE", what)
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, 5*time.Second)
	config.MaxConns = max(config.MaxConns, admission.MinConnections)
	return config, nil
}

// allowForPooler gives up prepared statements behind a pooler, where the next transaction may run in a session that
// lacks them. A pooler is known by its greeting, which names another process than the one that answers.
// A URL that chooses a mode keeps it.
func allowForPooler(ctx context.Context, config *pgx.ConnConfig) error {
	if strings.Contains(config.ConnString(), "default_query_exec_mode") {
		return nil
	}
	conn, err := pgconn.ConnectConfig(ctx, &config.Config)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer func() { _ = conn.Close(ctx) }()
	answer := conn.ExecParams(ctx, `SELECT pg_backend_pid()`, nil, nil, nil, nil).Read()
	if answer.Err != nil {
		return fmt.Errorf("connect to the database: %w", answer.Err)
	}
	if string(answer.Rows[0][0]) != fmt.Sprint(conn.PID()) {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return nil
}

// openReplica connects only when it is first read from, so a server starts while its replica is away.
func openReplica(ctx context.Context, url string) (*pgxpool.Pool, error) {
	config, err := parseURL("replica's", url)
	if err != nil {
		return nil, err
	}
	config.BeforeConnect = allowForPooler
	return pgxpool.NewWithConfig(ctx, config)
}
