package bench_test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"domicile/internal/platform/heap"
	"domicile/internal/platform/localpg"
	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

var (
	quick = flag.Bool("quick", false, "use small registers and short turns")
	keep  = flag.String("keep", "", "a data folder that keeps the registers for the next run")

	buffers = flag.String("buffers", "2GB", "PostgreSQL's shared_buffers")
)

// scale is how much work a run does.
type scale struct {
	few, people, many int           // the registers; saves, rebuilds and imports use the middle one
	rows              int           // of the largest file
	turn, glance      time.Duration // how long one contender saves, or reads a page
}

func chosen() scale {
	if *quick {
		return scale{few: 300, people: 1000, many: 1000, rows: 2000, turn: 100 * time.Millisecond, glance: 10 * time.Millisecond}
	}
	return scale{few: 10_000, people: 100_000, many: 1_000_000, rows: 400_000, turn: 2 * time.Second, glance: 200 * time.Millisecond}
}

var (
	postgres *localpg.Server
	scratch  string
)

var startPostgres = sync.OnceValue(func() (err error) {
	if *keep == "" {
		if scratch, err = os.MkdirTemp("/tmp", "domicile-bench-"); err != nil {
			return err
		}
	}
	ctx := context.Background()
	go heap.Bound(ctx) // as the program does, and for the plain one too
	options := localpg.Options{Dir: cmp.Or(*keep, scratch), Bin: os.Getenv("DOMICILE_POSTGRES_BIN")}
	if postgres, err = localpg.Open(ctx, options); err != nil {
		return err
	}
	conn, err := pgconn.Connect(ctx, postgres.URL())
	if err != nil {
		return err
	}
	err = errors.Join(conn.Exec(ctx, `ALTER SYSTEM SET shared_buffers = '`+*buffers+`'`).Close(),
		conn.Exec(ctx, `ALTER SYSTEM SET max_connections = 200`).Close()) // two plain programs have 64 each
	if err = errors.Join(err, conn.Close(ctx), postgres.Close()); err != nil {
		return err
	}
	postgres, err = localpg.Open(ctx, options)
	return err
})

func TestMain(m *testing.M) { testdb.Main(suite{m}) }

// suite stops the benchmarks' own PostgreSQL after them.
type suite struct{ *testing.M }

func (s suite) Run() int {
	code := s.M.Run()
	if postgres != nil {
		if err := errors.Join(postgres.Close(), os.RemoveAll(scratch)); err != nil {
			fmt.Fprintln(os.Stderr, err)
			code = 1
		}
	}
	return code
}

func urlOf(b *testing.B, database string) string {
	apptest.Must(b, startPostgres())
	config, err := pgx.ParseConfig(postgres.URL())
	apptest.Must(b, err)
	return strings.Replace(postgres.URL(), "/"+config.Database+"?", "/"+database+"?", 1)
}

// administer runs statements outside any register, and returns how many rows the last one had.
func administer(b *testing.B, statements ...string) (rows int64) {
	ctx := context.WithoutCancel(b.Context()) // which ends before the cleanups run
	conn, err := pgx.Connect(ctx, urlOf(b, "postgres"))
	apptest.Must(b, err)
	defer func() { _ = conn.Close(ctx) }()
	for _, statement := range statements {
		tag, err := conn.Exec(ctx, statement)
		apptest.Must(b, err)
		rows = tag.RowsAffected()
	}
	return rows
}

// copyOf returns the URL of a database that lasts as long as the benchmark.
func copyOf(b *testing.B, original, name string) string {
	drop := `DROP DATABASE IF EXISTS ` + name + ` WITH (FORCE)`
	administer(b, drop, `CREATE DATABASE `+name+` TEMPLATE `+original+` STRATEGY file_copy`)
	b.Cleanup(func() { administer(b, drop) })
	return urlOf(b, name)
}
