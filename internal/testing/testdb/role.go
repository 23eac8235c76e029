package testdb

import (
	"testing"

	"github.com/jackc/pgx/v5"
)

// Exec runs statements as the URL's role, without opening a register, which would migrate it.
func Exec(t testing.TB, url, sql string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	defer func() { _ = conn.Close(t.Context()) }()
	_, err = conn.Exec(t.Context(), sql)
	must(t, err)
}

// Role makes a role that can only connect. It has the name of the database, and the URL that is returned signs in as it.
func Role(t testing.TB, url string) (name, urlOfRole string) {
	t.Helper()
	name = Name(t, url)
	Exec(t, url, `CREATE ROLE `+name+` LOGIN`)
	return name, url + "&user=" + name
}

// Name returns the name of a URL's database.
func Name(t testing.TB, url string) string {
	t.Helper()
	config, err := pgx.ParseConfig(url)
	must(t, err)
	return config.Database
}
