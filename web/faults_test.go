package web_test

import (
	"context"
	"net/http"

	"github.com/jackc/pgx/v5"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// alterDatabase changes what new sessions begin with, such as "SET statement_timeout = 100". The open ones stay as they are.
func (s *site) alterDatabase(clause string) {
	s.t.Helper()
	config, err := pgx.ParseConfig(s.URL)
	apptest.Must(s.t, err)
	name := config.Database
	config.Database = "postgres"
	admin, err := pgx.ConnectConfig(s.t.Context(), config)
	apptest.Must(s.t, err)
	defer func() { _ = admin.Close(context.WithoutCancel(s.t.Context())) }()
	_, err = admin.Exec(s.t.Context(), "ALTER DATABASE "+name+" "+clause)
	apptest.Must(s.t, err)
}

// failInserts has the database raise an error, such as disk_full, for the new rows of a table that meet a condition.
func (s *site) failInserts(table, condition, cause string) (end func()) {
	s.Exec(`CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE ` + cause + `; END $$`)
	s.Exec(`CREATE TRIGGER fail BEFORE INSERT ON ` + table + ` FOR EACH ROW WHEN (` + condition + `) EXECUTE FUNCTION fail()`)
	return func() { s.Exec(`DROP FUNCTION fail CASCADE`) }
}

// program calls the API with an admin's token.
type program struct {
	*client
	bearer string
}

func (s *site) program() program {
	return program{s.stranger(), "Bearer " + s.Do(commands.CreateToken{Program: "monitor", Role: "admin"}).Tokens[0].Secret}
}

func (p program) read(path string) *page { return p.get(path, "Authorization", p.bearer) }

func (p program) register(key string) *page {
	return p.send(http.MethodPost, "/api/v1/people", `{"family_name":"Moss"}`, "Authorization", p.bearer, "Content-Type", "application/json", "Idempotency-Key", key)
}
