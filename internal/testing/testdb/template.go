package testdb

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5"

	"domicile/internal/platform/schema"
	"domicile/migrations"
)

// templateName differs for any other migrations, so that no checkout is given another's schema.
func templateName(files fs.FS) (string, error) {
	names, err := fs.Glob(files, "*.sql")
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return "", err
		}
		_, _ = fmt.Fprintf(sum, "%q %q", name, text)
	}
	return fmt.Sprintf("migrated_%.8x", sum.Sum(nil)), nil
}

// template returns the name of a migrated database. The first test binary to ask makes it, and the others wait.
func (c *cluster) template() (string, error) {
	ctx := context.Background()
	name, err := templateName(migrations.Files)
	if err != nil {
		return "", err
	}
	conn, err := pgx.Connect(ctx, c.url.String())
	if err != nil {
		return "", err
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock(0)`); err != nil {
		return "", err
	}
	var exists bool
	if err := conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)`, name).Scan(&exists); err != nil || exists {
		return name, err
	}

	draft := newName()
	if err := c.exec(ctx, "CREATE DATABASE "+draft); err != nil {
		return "", err
	}
	config, err := pgx.ParseConfig(c.urlOf(draft))
	if err != nil {
		return "", err
	}
	if err := schema.Migrate(ctx, config); err != nil {
		return "", err
	}
	return name, c.exec(ctx, "ALTER DATABASE "+draft+" RENAME TO "+name)
}
