// Package migrations holds the database schema as goose SQL files.
//
// A released file is never edited. Every file after the first starts with
// SELECT begin_migration(), which keeps saves and workers out until it commits.
package migrations

import "embed"

// Files are the migrations, in the order of their numbers.
//
//go:embed *.sql
var Files embed.FS
