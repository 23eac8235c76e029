package schema

import (
	"context"
	"fmt"
	"io/fs"
	"regexp"

	"github.com/jackc/pgx/v5"

	"domicile/migrations"
)

// hasRegister is an SQL expression. Other programs have goose's table too, but not this function of the first migration.
const hasRegister = `to_regproc('take_append_lock') IS NOT NULL`

// Inspect returns a database's schema version, or 0 if it has none, and writes nothing.
// It refuses a server that cannot hold a register, and a newer schema.
func Inspect(ctx context.Context, tx pgx.Tx) (version int, err error) {
	if err := checkServer(ctx, tx); err != nil {
		return 0, err
	}
	var exists bool
	if err = tx.QueryRow(ctx, `SELECT `+hasRegister).Scan(&exists); err == nil && exists {
		err = tx.QueryRow(ctx, VersionQuery).Scan(&version)
	}
	if err != nil {
		return 0, fmt.Errorf("read the schema version: %w", err)
	}
	return version, Check(version)
}

// IsOlder tells whether a version needs a migration.
func IsOlder(version int) bool { return version < latest() }

// Object is something that a migration creates, other than a part of a table.
type Object struct {
	Kind string `json:"kind"` // as SQL's DROP takes it
	Name string `json:"name"`
}

var creation = regexp.MustCompile(`(?m)^CREATE (?:OR REPLACE |UNLOGGED )?(TABLE|VIEW|SEQUENCE|FUNCTION|DOMAIN|TYPE|COLLATION) (\w+)`)

// Objects lists what the migrations up to a version have made, so that it can be told from what else a database holds.
func Objects(version int) ([]Object, error) {
	names, err := fs.Glob(migrations.Files, "*.sql")
	if err != nil {
		return nil, err
	}
	objects := []Object{{"TABLE", "goose_db_version"}}
	for _, name := range names[:version] {
		text, err := migrations.Files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		for _, match := range creation.FindAllStringSubmatch(string(text), -1) {
			objects = append(objects, Object{Kind: match[1], Name: match[2]})
		}
	}
	return objects, nil
}

// Names are those of the [Objects].
func Names(version int) ([]string, error) {
	objects, err := Objects(version)
	names := make([]string, len(objects))
	for i, object := range objects {
		names[i] = object.Name
	}
	return names, err
}
