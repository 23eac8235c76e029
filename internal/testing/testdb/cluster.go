package testdb

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"runtime"

	"github.com/jackc/pgx/v5"

	"domicile/internal/platform/localpg"
)

// cluster is a PostgreSQL in a temporary folder, which is below TESTDB_FOLDER if that is set.
type cluster struct {
	server *localpg.Server
	url    url.URL
	sweep  func() error
}

// join takes the server at a URL, or starts one if the URL is empty.
func (c *cluster) join(shared string) error {
	if shared == "" {
		return c.start()
	}
	return c.url.UnmarshalBinary([]byte(shared))
}

func (c *cluster) start() error {
	ctx := context.Background()
	dir, err := os.MkdirTemp(os.Getenv("TESTDB_FOLDER"), "domicile-test-")
	if err != nil {
		return err
	}
	if c.sweep, err = startSweeper(ctx, dir); err != nil {
		return err
	}
	if err := c.open(ctx, dir); err != nil {
		return err
	}
	// Parallel tests each bring their pools, and none needs to survive a power cut.
	err = c.exec(ctx, fmt.Sprintf("ALTER SYSTEM SET max_connections = %d", max(500, 100*runtime.NumCPU())),
		"ALTER SYSTEM SET fsync = off", "ALTER SYSTEM SET full_page_writes = off")
	if err := errors.Join(err, c.server.Close()); err != nil {
		return err
	}
	return c.open(ctx, dir)
}

func (c *cluster) open(ctx context.Context, dir string) (err error) {
	c.server, err = localpg.Open(ctx, localpg.Options{Dir: dir, Bin: os.Getenv("DOMICILE_POSTGRES_BIN")})
	if err != nil {
		return err
	}
	return c.url.UnmarshalBinary([]byte(c.server.URL()))
}

func (c *cluster) stop() (err error) {
	if c.server != nil {
		err = c.server.Close()
	}
	if c.sweep != nil {
		err = errors.Join(err, c.sweep())
	}
	return err
}

func (c *cluster) urlOf(database string) string {
	u := c.url
	u.Path = "/" + database
	return u.String()
}

func (c *cluster) exec(ctx context.Context, statements ...string) error {
	conn, err := pgx.Connect(ctx, c.url.String())
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	for _, statement := range statements {
		if _, err := conn.Exec(ctx, statement); err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}
